//! A frame with a filtered, sorted list over many rows, against the same over 100. Both scroll by a
//! line in each frame, so that there is always a new text to shape.

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, race, timed};
use rowcast::{Game, internal};
use rowcast_host::{Canvas, Screen, Session};
use rowcast_render::Gpu;
use rowcast_tables::rows::Scroll;

const SIZE: [u32; 2] = [1280, 720];
const FRAMES: usize = 201;
/// How far each list scrolls before it starts again, in lines.
const TRAVEL: usize = 60;

const WIDGETS: &str = "key,screen,parent,kind,width_part,height_part,source,filter,sort,text\n\
                       list,list,,list,50%,100%,db_entry,row.price > 0,row.name desc,\n\
                       entry,,list,button,100%,90%,,,,{row.name}: {row.price}";

fn session(games: &Games, rows: usize) -> Result<Session> {
    let schema = "CREATE TABLE db_entry (id INTEGER PRIMARY KEY, name TEXT, price INTEGER) STRICT;";
    let entries = (0..rows).map(|it| format!("\n{it},Entry {:06},{}", it * 7919 % rows, it % 10));
    let files = [
        ("schema/entries.sql", schema.into()),
        ("tables/db_entry.csv", format!("id,name,price{}", String::from_iter(entries))),
        ("tables/db_screen.csv", "key,shown,modal\nlist,true,true".into()),
        ("tables/db_widget.csv", WIDGETS.into()),
    ];
    let game = Game::open(games.write(&format!("list-{rows}"), files)?)?;
    Ok(Session::new(internal::simulation(&game, None, None)?)?)
}

/// Scrolls about the middle of the list.
fn scroll(session: &mut Session, rows: usize, frame: usize) -> Result<()> {
    let mut scroll = Scroll::new(session.world.content().widgets.find("list").ok_or("no list")?);
    scroll.lines = ((rows - 100) / 2 + frame % TRAVEL) as f64;
    session.world.info.scrolls.put(scroll).map_err(|_| "the list cannot scroll".into())
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let gpu = Gpu::offscreen()?;
    let case = |name: &str, is_drawn: bool| {
        let side = |rows: usize| -> Result<_> {
            let (mut session, mut canvas) = (session(games, rows)?, Canvas::new(&gpu, SIZE)?);
            Ok(move |frame| {
                scroll(&mut session, rows, frame)?;
                let seconds = timed(|| match is_drawn {
                    true => Ok(session.show(1.0, &mut canvas as &mut dyn Screen)?),
                    false => {
                        session.lay_out(SIZE)?;
                        std::hint::black_box(session.interface.picture(&session.world.info));
                        Ok(())
                    }
                })?;
                let shown = session.interface.items().iter().filter(|it| it.text.is_some()).count();
                if shown < 18 {
                    Err("the list does not fill the picture".into())
                } else {
                    Ok(seconds)
                }
            })
        };
        let [ours, theirs] = race(games.rounds(FRAMES), side(games.scaled(100_000))?, side(100)?)?
            .map(|it| it * 1e3);
        let (name, baseline) = (format!("list/{name}"), "a list over 100 rows");
        Ok(Outcome { name, baseline, ours, theirs, unit: "ms", target: 1.5 })
    };
    [case("frame", true), case("layout", false)].into_iter().collect()
}
