//! Conversations and subtitles.

use super::User;
use crate::fixture::Folder;
use rowcast_host::DeviceEvent::Level;
use rowcast_tables::rows::BindingControl::*;

fn talk() -> User {
    let lines = "key,speaker,text,seconds,next,condition,otherwise\n\
                 hello,Guard,Halt!,,,variable('paid') < 2,friend\n\
                 thanks,Guard,That makes {variable('paid')}.,,hello,,\n\
                 friend,Guard,Pass.,1,after,,\n\
                 after,,The gate creaks.,1,,,";
    let replies = "key,line,number,text,next,condition\n\
                   pay,hello,1,Pay,thanks,\nhaggle,hello,2,Haggle,,variable('paid')\nleave,hello,3,Leave,,";
    let folder = Folder::floor().table("db_line", lines).table("db_reply", replies);
    let folder = folder
        .table("init_variable", "key\npaid")
        .table("init_action", "key,cause,input,reply\ntalk,input,use,\npay,reply,,pay")
        .table("init_step", "action,verb,line,variable\ntalk,say,hello,\npay,add,,paid");
    User::new(&folder)
}

#[test]
fn a_conversation_branches_on_replies_and_on_what_they_have_done() {
    let mut user = talk();
    assert_eq!(user.tap(&[KeyE]).texts("dialogue_reply"), ["Pay", "Leave"]);
    assert_eq!(user.click("Pay").texts("dialogue_text"), ["That makes 1."]);
    assert_eq!(user.tap(&[Enter]).texts("dialogue_reply"), ["Pay", "Haggle", "Leave"]);
    assert_eq!(user.tap(&[PadSouth, PadSouth]).texts("subtitle_text"), ["Guard: Pass."]);
    assert!(!user.shows("dialogue_window"));
    assert_eq!(user.frames(60).texts("subtitle_text"), ["The gate creaks."]);
    assert!(!user.frames(60).shows("subtitle_text"));
}

#[test]
fn two_presses_within_one_tick_give_one_reply() {
    let mut user = talk();
    user.tap(&[KeyE]).send(Level(Enter, 1.0)).send(Level(Enter, 0.0)).tap(&[Enter]).frames(5);
    assert_eq!(user.value("paid"), 1.0);
}

#[test]
fn a_conversation_takes_the_controls_and_the_key_that_ends_it_does_not_jump() {
    let mut user = talk();
    user.send(Level(KeyW, 1.0)).tap(&[KeyE]).frames(30);
    let stopped = user.info().bodies.nth(0).unwrap().position;
    user.frames(30).send(Level(KeyW, 0.0)).tap(&[ArrowDown, Space]).frames(10);
    assert!(
        !user.shows("dialogue_window") && user.info().bodies.nth(0).unwrap().position == stopped
    );
}
