//! What the interface draws, on each backend.

use super::User;
use crate::fixture::Folder;
use crate::pictures::gpus;
use glam::Vec2;
use rowcast_assets::Image;
use rowcast_host::Canvas;
use rowcast_host::DeviceEvent::Level;
use rowcast_tables::rows::BindingControl::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

impl User {
    /// Every backend must draw much the same.
    pub(super) fn picture(&mut self) -> Image {
        let gpus = gpus();
        let pictures = gpus.iter().map(|gpu| {
            let mut canvas = Canvas::new(gpu, self.size).unwrap();
            self.session.show(1.0, &mut canvas).unwrap();
            canvas.read().unwrap()
        });
        let compare = |a: Image, b: Image| {
            let pairs = a.pixels.as_flattened().iter().zip(b.pixels.as_flattened());
            assert!(pairs.filter(|(a, b)| a.abs_diff(**b) > 8).count() < 100);
            a
        };
        pictures.reduce(compare).unwrap()
    }
}

/// On a black backdrop.
pub(super) fn dark(csv: &str) -> Folder {
    Folder::floor()
        .widgets(true, csv)
        .table("db_screen.own", "key,shown,modal,backdrop\nown,true,true,#000000")
}

/// Six pixels square, with an edge of two in blue.
fn framed(middle: [u8; 4]) -> Vec<u8> {
    let pixel = |at| if [14, 15, 20, 21].contains(&at) { middle } else { BLUE };
    Image { width: 6, height: 6, pixels: (0..36).map(pixel).collect() }.to_png().unwrap()
}

#[test]
fn a_button_has_a_frame_for_each_state_whose_edges_keep_their_size() {
    let folder = dark("key,kind,style,width,height\nb,button,framed,300,100")
        .with("media/rest.png", framed(RED))
        .with("media/hover.png", framed(GREEN))
        .with("media/down.png", framed(BLACK))
        .table(
            "media_image",
            "key,file,filter\nrest,rest.png,pixel\nhover,hover.png,pixel\ndown,down.png,pixel",
        )
        .table(
            "db_style",
            "key,frame,hover_frame,pressed_frame,frame_edge\nframed,rest,hover,down,2",
        );
    let mut user = User::new(&folder);
    let seen = |user: &mut User| {
        let picture = user.frames(1).picture();
        assert_eq!([1, 298].map(|x| picture.pixel(x, 50)), [BLUE; 2]);
        picture.pixel(3, 50)
    };
    assert_eq!(seen(user.hover("b")), GREEN);
    assert_eq!(seen(user.send(Level(MouseLeft, 1.0))), BLACK);
    assert_eq!(seen(user.send(Level(MouseLeft, 0.0)).point(Vec2::splat(500.0))), RED);
}

#[test]
fn a_bar_fills_by_its_value_an_image_keeps_its_shape_and_a_list_cuts_its_rows_off() {
    let csv = "key,parent,kind,style,y_offset,width,height,value,most,source\n\
               bar,,bar,loud,,200,20,body.health,400,\n\
               icon,,image,,100,200,60,'dot',,\n\
               list,,list,,200,200,50,,,db_binding\n\
               row,list,panel,loud,,100,40,,,";
    let folder = dark(csv).table("db_style", "key,fill,accent\nloud,#00ff00,#ff0000");
    let folder = folder
        .with("media/dot.png", framed(RED))
        .table("media_image", "key,file,filter\ndot,dot.png,pixel");
    let picture = User::new(&folder).picture();
    assert_eq!([49, 50, 199, 200].map(|x| picture.pixel(x, 10)), [RED, GREEN, GREEN, BLACK]);
    assert_eq!([69, 70, 100, 130].map(|x| picture.pixel(x, 130)), [BLACK, BLUE, RED, BLACK]);
    assert_eq!([249, 250].map(|y| picture.pixel(50, y)), [GREEN, BLACK]);
}

#[test]
fn a_tint_rises_holds_and_falls_over_lower_layers() {
    let folder = Folder::floor()
        .table("db_screen", "key,shown,layer,backdrop\nunder,true,-1,#000000")
        .table("db_tint", "key,colour,rise,hold,fall\nblood,#ff0000,1,1,0.5")
        .table("init_action", "key,cause,input\nuse,input,use")
        .table("init_step", "action,verb,tint\nuse,show,blood");
    let mut user = User::new(&folder);
    user.resize([32, 32]).tap(&[KeyE]);
    // Half the light is 188.
    let reds = [29, 60, 45, 15].map(|frames| user.frames(frames).picture().pixel(9, 9)[0]);
    assert!(reds.iter().zip([188, 255, 188, 0]).all(|it| it.0.abs_diff(it.1) < 2), "{reds:?}");
}

/// The columns of a line of text that hold any ink.
fn inked(picture: &Image, [left, top, width, height]: [i32; 4]) -> Vec<bool> {
    let has_ink = |x| (top..top + height).any(|y| picture.pixel(x as u32, y as u32)[0] > 60);
    (left..left + width).map(has_ink).collect()
}

#[test]
fn arabic_letters_join_and_hebrew_runs_from_the_right() {
    let csv = "key,style,y_offset,text\njoined,big,,سلسبيل\nsentence,big,200,שלום.";
    let mut user = User::new(&dark(csv).table("db_style", "key,size\nbig,80"));
    let picture = user.picture();
    let runs = |key| {
        let columns = inked(&picture, user.rect(key));
        Vec::from_iter(columns.chunk_by(|a, b| a == b).filter(|it| it[0]).map(<[_]>::len))
    };
    assert_eq!(runs("joined").len(), 1, "six letters, and no gap between them");
    let sentence = runs("sentence");
    assert!(
        sentence.len() == 5 && sentence[0] < 12 && sentence[4] > 35,
        "the stop is at the left: {sentence:?}"
    );
}
