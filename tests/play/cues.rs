//! Which cues answer an event, and the sprays that they leave in rows.

use super::Play;
use crate::fixture::Folder;

/// A gun that hits at once, a wall ahead, a dummy on the left, and the particles `a`, `b` and `c`.
fn range(cues: &str) -> Folder {
    (Folder::floor().gun("attack,interval,spread", "instant,0,5").dummies(&["-3,0"]))
        .blocks("z,width,height", &["-5,9,9"])
        .table("db_sprite", "key\nspot")
        .table("db_particle", "key,sprite,most\na,spot,3\nb,spot,\nc,spot,")
        .table("init_cue", cues)
}

impl Play {
    fn sprays(&self) -> String {
        self.info().sprays.iter().map(|it| self.content().particles.key(it.particle)).collect()
    }
}

#[test]
fn every_cue_that_fits_answers_and_a_fallback_only_when_none_does() {
    let cues = "key,event,struck,actor,fallback,particles\nany,hit,,,true,a\nflesh,hit,body,,,b\nown,hit,,dummy,,c";
    let mut play = Play::new(&range(cues));
    assert_eq!(play.tap("fire").sprays(), "a");
    assert_eq!(play.ticks(61).sprays(), "");
    assert_eq!(play.hold("yaw", 90.0).tap("fire").sprays(), "bc");
}

#[test]
fn the_oldest_spray_gives_way_and_cues_change_no_random_number() {
    let [mut cued, mut bare] =
        ["\nit,hit,a", ""].map(|it| Play::new(&range(&format!("key,event,particles{it}"))));
    for play in [&mut cued, &mut bare] {
        (0..9).for_each(|_| _ = play.tap("fire"));
    }
    assert_eq!((cued.sprays(), &cued.log), ("aaa".into(), &bare.log));
    let hits = cued.events(rowcast_tables::rows::EventKind::Hit);
    assert!(
        cued.info().sprays.iter().map(|it| it.position).eq(hits[6..].iter().map(|it| it.position))
    );
}

#[test]
fn a_filter_that_the_event_lacks_is_an_error() {
    let error = range("key,event,mark,particles\nit,jumped,step,a").error();
    assert_eq!(error.place.column.as_deref(), Some("mark"));
    assert!(
        range("key,event,particles\nit,present,a").error().message.contains("needs one of spawn")
    );
}
