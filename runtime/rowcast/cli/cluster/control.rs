//! `cluster ctl`: gives a running master one order.

use crate::arguments::{Control, Ordering};
use crate::output::say;
use crate::rig::write_snapshots;
use rowcast::{Code, Problem, Problems, internal};
use rowcast_cluster::{Key, Operator, Order};
use serde_json::Value;
use std::path::Path;

pub fn control(arguments: &Control) -> Result<(), Problems> {
    let key = Key::read(arguments.key.as_deref().unwrap_or(Path::new("")))?;
    let mut bytes = Vec::new();
    let wanted = match &arguments.order {
        Ordering::Status { .. } => Order::Status,
        Ordering::Reset => Order::Reset,
        Ordering::Blank => Order::Blank,
        Ordering::Show => Order::Show(None),
        Ordering::Pattern { name } => Order::Show(Some(name.word().into())),
        Ordering::Load { save } => {
            bytes = std::fs::read(save).map_err(|it| Problem::io("read", save, it))?;
            Order::Load(save.display().to_string())
        }
        Ordering::Level { level } => Order::Level(level.clone()),
        Ordering::Eye { position } => Order::Eye(position[..].try_into().unwrap_or_default()),
        Ordering::Screenshot { .. } => Order::Screenshot,
        Ordering::Quit => Order::Quit,
    };
    let master = Operator::connect(&arguments.master, &key, &internal::build())?;
    if matches!(&arguments.order, Ordering::Eye { position } if position.is_empty()) {
        let lines = (1..).zip(std::io::stdin().lines().map_while(Result::ok));
        for (number, line) in lines.filter(|it| !it.1.trim().is_empty()) {
            master.tell(Order::Eye(position(&line).ok_or_else(|| no_position(number))?))?;
        }

        return Ok(master.ask(Order::Status, &[]).map(drop)?);
    }
    let reply = master.ask(wanted, &bytes)?;
    if let Ordering::Screenshot { dir } = &arguments.order {
        write_snapshots(dir, &reply.snapshots)?;
    }
    let text = reply.text.map_err(|it| Problem::new(Code::Cluster, it))?;
    let status = || serde_json::from_str(&text).unwrap_or(Value::Null);
    Ok(match &arguments.order {
        Ordering::Status { json: true } => say(format_args!("{:#}", status())),
        Ordering::Status { json: false } => say(in_words(&status())),
        _ => say(&text),
    }?)
}

fn position(line: &str) -> Option<[f32; 3]> {
    let words = line.split([' ', '\t', ',']).filter(|it| !it.is_empty());
    words.map(|it| it.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn no_position(line: u32) -> Problem {
    Problem::new(Code::WrongType, "the line must be three numbers")
        .file("standard input")
        .line(line)
}

fn in_words(status: &Value) -> String {
    let text = |it: &Value| it.as_str().map_or_else(|| it.to_string(), String::from);
    let [title, level, tick, outcome] =
        ["title", "level", "tick", "outcome"].map(|it| text(&status[it]));
    let flags = ["paused", "blank", "attracting"].into_iter().filter(|&it| status[it] == true);
    let pattern = status["pattern"].as_str().map(|it| format!(", pattern {it}"));
    let states: String = flags.map(|it| format!(", {it}")).chain(pattern).collect();
    let mut lines = vec![format!("{title}: level {level}, tick {tick}, {outcome}{states}")];
    let nodes = status["nodes"].as_array().into_iter().flatten();
    let widest = nodes.clone().map(|it| text(&it["name"]).len()).fold(4, usize::max);
    let row = |[a, b, c, d, e]: [String; 5]| format!("{a:widest$}  {b:14}  {c:>9}  {d:>6}  {e:>7}");
    lines.push(row(["node", "state", "frame ms", "lapses", "resyncs"].map(String::from)));
    for node in nodes {
        let mut cells =
            ["name", "state", "frame_ms", "lapses", "resyncs"].map(|it| text(&node[it]));
        if node["dark"] == true && cells[1] == "drawing" {
            cells[1].push_str(" (dark)");
        }
        lines.push(row(cells));
    }
    lines.join("\n")
}
