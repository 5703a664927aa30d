//! The manual's examples, which add files to the starter game.

use crate::fixture::{Folder, program, sample};
use crate::play::Play;
use rowcast::internal;

fn page(name: &str) -> String {
    std::fs::read_to_string(sample(&format!("../docs/{name}.md"))).unwrap()
}

/// Each block of code, with the name that stands over it if there is one.
fn blocks(text: &str) -> impl Iterator<Item = (Option<String>, &str, &str)> {
    let parts: Vec<_> = text.split("```").collect();
    (1..parts.len()).step_by(2).map(move |at| {
        let (language, code) = parts[at].split_once('\n').unwrap();
        let name = parts[at - 1].strip_suffix("`\n").map(|it| it.rsplit_once('`').unwrap().1);
        let path = name.map(|it| if it.contains('/') { it.into() } else { format!("tables/{it}") });
        (path, language, code)
    })
}

fn with_files_of(mut folder: Folder, name: &str) -> Folder {
    let text = page(name);
    let files: Vec<_> = blocks(&text).filter_map(|it| Some((it.0?, it.2))).collect();
    assert!(!files.is_empty(), "{name}");
    for (path, code) in files {
        assert!(!folder.inside(&path).exists(), "{path} is taken");
        folder = folder.with(&path, code);
    }
    folder
}

#[test]
fn the_files_of_each_page_and_of_all_together_make_a_game_that_plays() {
    let guard = std::fs::read(sample("outpost/media/models/guard.glb")).unwrap();
    let starter = || Folder::copy_of(sample("starter"));
    let pages = [
        "actions",
        "physics",
        "combat",
        "agents",
        "levels",
        "interface",
        "dialogue",
        "scripts",
        "sound",
        "effects",
        "materials",
        "lighting",
        "layers",
        "qualities",
    ];
    pages.iter().for_each(|it| drop(Play::new(&with_files_of(starter(), it))));
    let animated = with_files_of(starter().with("media/guard.glb", guard), "animation");
    Play::new(&pages.into_iter().fold(animated, with_files_of)).hold("fire", 1.0).ticks(60);
}

#[test]
fn each_call_of_the_script_api_has_an_example_that_runs() {
    let text = page("scripts");
    let unnamed = blocks(&text).filter(|it| it.0.is_none() && it.1 == "luau").map(|it| it.2);
    let (handlers, mut calls): (Vec<_>, Vec<_>) =
        unnamed.map(String::from).partition(|it| it.starts_with("on("));
    let cells =
        text.lines().filter(|it| it.starts_with("| `")).flat_map(|it| it.split(" |").take(2));
    let cells = cells
        .filter_map(|it| it.trim_start_matches(['|', ' ']).strip_prefix('`')?.strip_suffix(")`"));
    calls.extend(cells.map(|it| format!("{it})")));
    let wrapped =
        calls.iter().map(|it| format!("on('joined', function(event)\n{it}\nprint('done')\nend)\n"));
    let folder = with_files_of(Folder::copy_of(sample("starter")), "scripts")
        .script(&String::from_iter(handlers.into_iter().chain(wrapped)))
        .with("scripts/lib/dice.luau", "return {}")
        .table("db_modifier", "key\nhaste")
        .table("db_projectile", "key\ndart")
        .table("init_variable", "key\nalarm")
        .table("init_trigger", "key,level\nporch,first");
    let game = folder.game();
    let remarks = Play::of(&game, None).hold("reload", 1.0).ticks(9).remarks();
    assert!(!remarks.iter().any(|it| it.contains(" at ")), "{remarks:?}");
    assert_eq!(remarks.iter().filter(|it| *it == "done").count(), calls.len());

    let types = rowcast_sim::script_types(internal::content(&game));
    for library in ["rows", "verb", "world", "space"] {
        let members =
            types.split(&format!("declare {library}: {{\n")).nth(1).unwrap().split("\n}").next();
        let names =
            members.unwrap().lines().filter_map(|it| it.strip_prefix('\t')?.split_once(": "));
        for (name, _) in names.filter(|it| it.0.chars().all(char::is_alphabetic)) {
            assert!(
                calls.iter().any(|it| it.contains(&format!("{library}.{name}("))),
                "{library}.{name}"
            );
        }
    }
}

#[test]
fn each_rig_of_the_manual_is_clean() {
    let (folder, text) = (Folder::empty(), page("rigs"));
    let dome = r#"{"nodes": [{"windows": [{"viewports": [{"projection": {"type": "FisheyeProjection"}}]}]}]}"#;
    folder.put("dome.json", dome);
    let rigs = Vec::from_iter(blocks(&text).filter(|it| it.1 == "toml"));
    assert!(!rigs.is_empty());
    for (.., rig) in rigs {
        let ran = crate::fixture::rowcast(&["rig", "check", &folder.put("rig.toml", rig)]);
        assert!(ran.done().ends_with("0 errors, 0 warnings\n"), "{rig}");
    }
}

#[test]
fn the_tutorial_leads_from_nothing_to_a_bundle_that_takes_its_update() {
    let (scratch, text) = (Folder::empty(), page("tutorial"));
    let inside = |path: &str| scratch.inside(path).to_str().unwrap().to_owned();
    for (path, language, code) in blocks(&text) {
        if let Some(path) = path {
            scratch.write(&format!("castle/{}", path.trim_start_matches("../")), code);
        }
        for line in code.lines().filter(|_| language == "sh") {
            let mut command = program();
            command.current_dir(scratch.path()).args(line.split(' ').skip(1));
            command.args(
                line.contains(" run ")
                    .then_some(["--headless", "--ticks", "9"])
                    .into_iter()
                    .flatten(),
            );
            let ran = command.output().unwrap();
            let messages = String::from_utf8_lossy(&ran.stderr);
            assert!(ran.status.success() && !messages.contains("warning"), "{line}: {messages}");
        }
    }

    // Shoot the knight, climb the ramp to the gem, come back, open the door and go in.
    let input = "tick,action,value\n5,yaw,-77.5\n5,pitch,-3\n25,fire,1\n26,fire,0\n52,fire,1\n53,fire,0\n\
        110,yaw,-23\n110,forward,1\n225,yaw,0\n340,yaw,-25\n370,yaw,155\n400,yaw,180\n540,yaw,107\n\
        730,yaw,180\n780,use,1\n781,use,0\n950,forward,0";
    scratch.write("input.csv", input);
    let play = || {
        let mut castle = std::process::Command::new(inside("for_players/castle"));
        castle.args([
            "--headless",
            "--input",
            &inside("input.csv"),
            "--report",
            &inside("report.json"),
        ]);
        assert!(castle.output().unwrap().status.success());
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(inside("report.json")).unwrap())
            .unwrap()
    };
    let report = play();
    assert_eq!(
        (&report["outcome"], &report["events"]["died"]),
        (&"won".into(), &1.into()),
        "{}",
        report["players"]
    );
    std::fs::copy(inside("update.patch"), inside("for_players/update.patch")).unwrap();
    assert!(play()["things"].to_string().contains("dame_brick"));
}
