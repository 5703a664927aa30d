//! Where widgets go, and when they show.

use super::User;
use crate::fixture::Folder;
use rowcast_host::DeviceEvent::Motion;
use rowcast_tables::rows::BindingControl::*;

fn shown(csv: &str) -> User {
    User::new(&Folder::floor().widgets(false, csv))
}

#[test]
fn a_place_is_a_part_of_the_screen_and_another_widgets_size_and_an_offset_and_all_scale() {
    let mut user = shown(
        "key,kind,x,x_widget,x_times,x_offset,y,y_offset,width,height\n\
         corner,panel,100%,,,-10,100%,-20,100,40\n\
         beside,panel,100%,corner,-1,-30,50%,,60,60",
    );
    assert_eq!(
        [user.rect("corner"), user.rect("beside")],
        [[850, 660, 100, 40], [770, 330, 60, 60]]
    );
    user.resize([3440, 1440]);
    assert_eq!(
        [user.rect("corner"), user.rect("beside")],
        [[3220, 1320, 200, 80], [3060, 660, 120, 120]]
    );
    assert_eq!(user.resize([480, 800]).rect("corner"), [425, 770, 50, 20]);
}

#[test]
fn a_panel_fits_the_children_that_flow_in_it_and_a_hidden_one_leaves_no_gap() {
    let user = shown(
        "key,parent,kind,style,flow,gap,width,width_part,height,condition\n\
         box,,panel,window,down,10,,,,\n\
         a,box,panel,,,,200,,30,\n\
         b,box,panel,,,,,,500,body.health < 50\n\
         c,box,panel,,,,,50%,20,",
    );
    assert_eq!([user.rect("box"), user.rect("c")], [[0, 0, 248, 108], [24, 64, 100, 20]]);
}

#[test]
fn a_text_wraps_at_its_width_and_stays_in_the_picture_without_one() {
    let words = "word ".repeat(40);
    let user = shown(&format!("key,width,text\nnarrow,200,{words}\nfree,,{words}\nshort,,word"));
    let [narrow, free, short] = ["narrow", "free", "short"].map(|it| user.rect(it));
    assert_eq!((short[3], free[3]), (25, 75));
    assert!((45..55).contains(&short[2]) && free[2] <= 960 && narrow[3] >= 250, "{narrow:?}");
}

#[test]
fn widgets_show_cells_as_they_change_and_steps_show_and_hide_them() {
    let folder = Folder::floor()
        .widgets(false, "key,text,shown\nlife,{body.health} of {body.actor.health},true\nhint,Ouch,false")
        .table("init_action", "key,cause,input\nuse,input,use")
        .table("init_step", "action,number,delay,verb,amount,widget\nuse,1,,damage,30,\nuse,2,,show,,hint\nuse,3,1,hide,,hint");
    let mut user = User::new(&folder);
    assert_eq!((user.texts("life"), user.shows("hint")), (vec!["100 of 100"], false));
    user.tap(&[KeyE]);
    assert_eq!((user.texts("life"), user.shows("hint")), (vec!["70 of 100"], true));
    assert!(!user.frames(61).shows("hint"));
}

#[test]
fn a_widget_follows_a_thing_while_it_is_ahead_and_in_range() {
    let folder = Folder::floor()
        .table("db_setting", "field_of_view\n90")
        .room("init_spawn", "key,actor,x,z\nnear,player,2,-4\nfar,player,0,-40")
        .widgets(
            false,
            "key,parent,kind,source,filter,follows,rise,range,width,height\n\
             all,,list,info_body,row <> body,,,,,\n\
             plate,all,panel,,,row,1.65,20,40,10",
        );
    let mut user = User::new(&folder);
    // Half as far to the right as ahead is half of 360 pixels from the centre.
    assert_eq!(
        (user.frames(9).items("plate").count(), user.rect("plate")),
        (1, [640, 350, 40, 10])
    );
    assert!(!user.send(Motion(MouseX, 1800.0)).frames(1).shows("plate"));
}

#[test]
fn a_right_to_left_language_mirrors_a_screen() {
    let folder = Folder::floor().table("db_language", "key,name,right_to_left\nhe,עברית,true");
    let csv = "key,parent,kind,x_offset,flow,width,height\nrow,,panel,10,across,,\na,row,panel,,,30,9\nb,row,panel,,,50,9";
    let mut user = User::new(&folder.widgets(false, csv));
    assert_eq!([user.rect("a")[0], user.rect("b")[0]], [10, 40]);
    assert_eq!([user.speak("he").rect("a")[0], user.rect("b")[0]], [920, 870]);
}
