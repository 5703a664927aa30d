//! MEDIA rows that scale, turn and pick from a model, and model files good and bad.

use crate::fixture::{Folder, Gltf, assert_near, png};
use crate::walking::Walk;
use glam::Vec3;
use rowcast::{Code, Game, internal};
use rowcast_assets::Shape;
use serde_json::{Value, json};

/// A doorway as a kit has it: two jambs, and a door that carries a handle.
fn doorway() -> Gltf {
    let panel = |name, x: f32| {
        let scale = [2, 3, 1];
        json!({ "name": name, "mesh": 0, "translation": [x, 1.5, 0], "scale": scale })
    };
    let mut door = panel("door", 0.0);
    door["children"] = json!([3]);
    let handle =
        json!({ "name": "handle", "mesh": 0, "translation": [0, 0, 0.1], "scale": [0.1, 0.1, 1] });
    Gltf::squares(
        json!([panel("jamb_left", -2.0), panel("jamb_right", 2.0), door, handle]),
        json!([{}]),
    )
}

fn with_doorway(columns: &str, cells: &str) -> Folder {
    let rows = format!("key,file,{columns}\ndoorway,doorway.glb,{cells}");
    Folder::floor().with("media/doorway.glb", doorway().bytes()).table("media_model", rows)
}

fn shape(folder: &Folder) -> Shape {
    let game = folder.game();
    let (model, _) = internal::content(&game).models.iter().next().unwrap();
    Shape::clone(internal::assets(&game).shape(model))
}

/// How far along -Z a player gets in two seconds; 7.87 m if nothing is in the way.
fn reach(folder: &Folder) -> f32 {
    -Walk::on(folder).hold("forward", 1.0).ticks(120).feet().z
}

#[test]
fn a_row_keeps_or_hides_nodes_with_their_children() {
    for (nodes, hide, squares) in [
        ("", "", 4),
        ("", "door", 2),
        ("door", "", 2),
        ("door", "handle", 1),
        ("jamb*", "", 2),
        ("\"handle, jamb_left\"", "", 2),
    ] {
        let shape = shape(&with_doorway("nodes,hide", &format!("{nodes},{hide}")));
        assert_eq!(shape.triangles().count(), squares * 2, "nodes {nodes}, hide {hide}");
    }
}

#[test]
fn an_unknown_node_names_its_cell() {
    let error = with_doorway("hide", "dor").error();
    assert_eq!(
        error.place.to_string(),
        "tables/media_model.csv, cell C2 (row \"doorway\", column \"hide\")"
    );
    assert_eq!(
        (error.code, error.help.unwrap()),
        (Code::UnknownNode, "did you mean \"door\"?".into())
    );
}

#[test]
fn a_row_scales_and_turns_its_model() {
    let bounds = shape(&with_doorway("scale,yaw,pitch,hide", "0.5,90,-90,handle")).bounds;
    assert_near!(bounds.min, Vec3::new(-1.5, 0.0, -1.5), 1e-5);
    assert_near!(bounds.max, Vec3::new(0.0, 0.0, 1.5), 1e-5);
}

#[test]
fn colliders_follow_the_nodes_the_scale_and_the_turn() {
    for (cells, scenery, expected) in [
        ("handle,1,0", "1,mesh", 2.64),
        ("door,1,0", "1,mesh", 7.87),
        ("door,1,0", "1,box", 2.64),
        ("door,1,0", "1,convex", 2.64),
        ("handle,1,0", "1,none", 7.87),
        ("door,0.25,0", "1,mesh", 2.74),
        ("door,0.25,0", "4,mesh", 7.87),
        ("handle,1,-90", "1,mesh", 7.87),
    ] {
        let folder = with_doorway("hide,scale,pitch", cells)
            .scenery("model,z,scale,collider", &[format!("doorway,-3,{scenery}")]);
        assert_near!(reach(&folder), expected, 0.02, "with {cells} and {scenery}");
    }
}

#[test]
fn an_obj_has_named_objects_and_materials_and_a_lost_library_is_a_warning() {
    let obj = "mtllib hut.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n\
               o wall\nusemtl red\nf 1 2 3 4\no roof\nusemtl red\nf -1 -2 -3\n";
    let folder = Folder::empty()
        .with("media/hut.obj", obj)
        .table("media_model", "key,file,hide\nhut,hut.obj,roof");
    assert!(folder.game().warnings().iter().any(|it| it.code == Code::MissingMedia));
    let shape = shape(&folder.with("media/hut.mtl", "newmtl red\nKd 1 0 0\n"));
    assert_eq!(
        (shape.triangles().count(), shape.parts[0].material.colour.truncate()),
        (2, Vec3::X)
    );
}

#[test]
fn a_model_cannot_name_a_file_outside_the_media_folder() {
    for uri in ["../game.toml", "..%2Fgame.toml", "file:///nowhere/a.bin", "/nowhere/a.bin"] {
        let model =
            json!({ "asset": { "version": "2.0" }, "buffers": [{ "byteLength": 1, "uri": uri }] });
        let folder = Folder::empty().with("media/a.gltf", model.to_string());
        let error = folder.table("media_model", "key,file\na,a.gltf").error();
        assert!(error.message.contains("is not a path inside media"), "{error}");
    }
}

#[test]
fn a_compressed_model_names_the_extension_that_it_needs() {
    let mut model = doorway();
    model.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    let error = with_doorway("scale", "1").with("media/doorway.glb", model.bytes()).error();
    assert!(error.message.contains("KHR_draco_mesh_compression"), "{error}");
}

/// The JSON pointer of every value.
fn pointers(value: &Value, own: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| pointers(it, format!("{own}/{at}"), all))
        }
        Value::Object(items) => {
            items.iter().for_each(|(at, it)| pointers(it, format!("{own}/{at}"), all))
        }
        _ => {}
    }
    all.push(own);
}

#[test]
fn a_scrambled_model_is_refused_or_plays() {
    let folder = with_doorway("scale", "1")
        .scenery("model,z,collider", &["doorway,0,mesh", "doorway,-1,convex"]);
    let whole = || doorway().sliding().textured(0, &png(2, 2, |_, _| [9; 4]));
    let (mut places, mut random, mut refused) = (Vec::new(), fastrand::Rng::with_seed(1), 0);
    pointers(&whole().json, String::new(), &mut places);
    places.pop();
    let values = json!([0, 1, 3, -1, 1e30, 1e-30, 4_000_000_000_u32, u64::MAX, null, "", [], {}]);
    for round in 0..300 {
        let mut model = whole();
        *model.json.pointer_mut(random.choice(&places).unwrap()).unwrap() =
            values[random.usize(..12)].clone();
        let mut bytes = if round % 3 == 0 { whole() } else { model }.bytes();
        if round % 3 == 0 {
            let at =
                if random.bool() { random.usize(..20) } else { bytes.len() - random.usize(1..250) };
            bytes[at] = random.u8(..);
        }
        folder.write("media/doorway.glb", bytes);
        match Game::open(folder.path()) {
            Ok(game) => {
                let mut walk = Walk(rowcast::World::new(&game).unwrap());
                assert!(walk.hold("forward", 1.0).ticks(10).feet().is_finite());
            }
            Err(problems) => {
                assert_eq!(problems[0].place.file.as_deref(), Some("tables/media_model.csv"));
                refused += 1;
            }
        }
    }
    assert!((100..280).contains(&refused), "{refused}");
}

#[test]
fn recentring_puts_the_first_kept_node_at_the_origin_unturned() {
    let quarter = std::f32::consts::FRAC_1_SQRT_2;
    let nodes = json!([
        { "name": "hand", "mesh": 0, "translation": [3, 4, 5], "children": [1] },
        { "name": "sword", "mesh": 0, "rotation": [0, quarter, 0, quarter], "scale": [2, 2, 2] },
    ]);
    let folder = Folder::empty()
        .with("media/knight.glb", Gltf::squares(nodes, json!([{}])).bytes())
        .table("media_model", "key,file,nodes,recentre\nit,knight.glb,sword,true");
    let bounds = shape(&folder).bounds;
    assert!(
        bounds.max.abs_diff_eq(Vec3::new(1.0, 1.0, 0.0), 1e-5) && bounds.centre().length() < 1e-5
    );
}
