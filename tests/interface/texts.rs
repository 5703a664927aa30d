//! Languages, parameters and formulas.

use super::User;
use crate::fixture::Folder;

#[test]
fn a_text_comes_in_the_nearest_language_with_its_parameters() {
    let texts = "key,language,text\n\
                 left,en,\"{n} {if(n = 1, 'life', 'lives')}\"\nleft,pt,Vidas: {n}\n\
                 bus,pt,autocarro\nbus,pt-BR,ônibus\nbus,en,bus\nonly,en,{{English}}";
    let folder = Folder::floor()
        .table("db_language", "key,name\npt,Português\npt-BR,Brasileiro")
        .table("db_text", texts)
        .widgets(false, "key,text,parameters\na,left,n = body.health / 50\nb,bus,\nc,only,");
    let mut user = User::new(&folder);
    let all = |user: &User| ["a", "b", "c"].map(|it| user.texts(it).concat());
    assert_eq!(all(&user), ["2 lives", "bus", "{English}"]);
    assert_eq!(all(user.speak("pt-BR")), ["Vidas: 2", "ônibus", "{English}"]);
}

#[test]
fn a_user_chooses_a_language_in_the_options() {
    let folder = Folder::floor()
        .table("db_language", "key,name\nfr,Français")
        .table("db_text", "key,language,text\nmenu_language,fr,Langue");
    let mut user = User::new(&folder);
    user.tap(&[rowcast_tables::rows::BindingControl::Escape]).click("pause_options");
    assert_eq!(user.click("English").click("Français").texts("languages_heading"), ["Langue"]);
}

#[test]
fn formulas_give_what_the_manual_says() {
    let cases = [
        ("1 + 2 * 3 - -1 & '|' & 7 % 4 & '|' & 1 / 3", "8|3|0.3333"),
        ("1 / 0 & first(empty, info_body[999].health, 'none')", "none"),
        ("not 1 = 2 and ('a' < 'b' or false)", "1"),
        (
            "fixed(2.5, 2) & ' ' & clock(125.9) & ' ' & round(2.5) & floor(-0.5) & ceiling(0.2)",
            "2.50 2:05 3-11",
        ),
        ("min(2, max(abs(-3), 1)) & contains('Sword', 'SW')", "21"),
        ("db_binding['jump', 'space'].action.kind & count(init_level) & level", "button1room"),
        ("controls('run') & has_text('nothing') & text('menu_on')", "Shift left, Shift right0On"),
    ];
    let rows = cases.iter().enumerate().map(|(at, it)| format!("\nw{at},\"{{{}}}\"", it.0));
    let user =
        User::new(&Folder::floor().widgets(false, &format!("key,text{}", String::from_iter(rows))));
    for (at, (formula, expected)) in cases.into_iter().enumerate() {
        assert_eq!(user.texts(&format!("w{at}")), [expected], "{formula}");
    }
}

#[test]
fn texts_and_lists_that_name_themselves_come_to_an_end() {
    let folder =
        Folder::floor().table("db_text", format!("key,text\nloop,x{}", "{text('loop')}".repeat(9)));
    let csv = "key,parent,kind,text,source,filter\na,,text,loop,,\nb,,list,,db_style,count('b') = 0\nc,b,text,{row},,";
    let user = User::new(&folder.widgets(false, csv));
    assert!(user.texts("a")[0].starts_with("xxx") && user.shows("c"));
}
