//! A frame of the editor's grid on a table of 1,000,000 rows, against one on 1,000. Both are sorted,
//! and scroll by a row in each frame.

use crate::Result;
use crate::games::{Games, Sample};
use crate::race::{Outcome, race, timed};
use rowcast::internal;
use rowcast_author::Desk;
use rowcast_editor::Editor;
use rowcast_editor::egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, Shape};
use rowcast_host::{Canvas, Screen};
use rowcast_render::Gpu;
use std::time::Duration;

const SIZE: [u32; 2] = [1280, 720];
const FRAMES: usize = 201;

fn show(editor: &mut Editor, events: Vec<Event>, screen: &mut dyn Screen) -> Result<()> {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SIZE.map(|it| it as f32).into()));
    editor.show(RawInput { events, screen_rect, ..RawInput::default() }, Duration::ZERO, screen)?;
    Ok(())
}

fn tap(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

fn texts(editor: &Editor) -> impl DoubleEndedIterator<Item = (&str, Pos2)> {
    editor.shapes().iter().filter_map(|it| match &it.shape {
        Shape::Text(text) => Some((text.galley.text(), text.visual_bounding_rect().center())),
        _ => None,
    })
}

/// With its grid in place of the viewport, and at the last row.
fn editor(games: &Games, rows: usize, canvas: &mut Canvas) -> Result<Editor> {
    let mut editor = Editor::new(
        Desk::open(internal::builder(&games.folder(Sample::Items, rows)?, &[]), None)?,
        SIZE,
    );
    while editor.is_busy() {
        show(&mut editor, Vec::new(), canvas)?;
        std::thread::sleep(Duration::from_millis(50));
    }
    let opening = [
        &tap(Key::T, Modifiers::COMMAND)[..],
        &[Event::Text("db_ware".into())],
        &tap(Key::Enter, Modifiers::NONE),
        &tap(Key::F11, Modifiers::NONE),
    ];
    show(&mut editor, opening.concat(), canvas)?;
    let (_, pos) =
        texts(&editor).rfind(|it| it.0 == "price").ok_or("the grid has no column price")?;
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: rowcast_editor::egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    show(
        &mut editor,
        [&[Event::PointerMoved(pos)][..], &click, &tap(Key::ArrowDown, Modifiers::COMMAND)]
            .concat(),
        canvas,
    )?;
    Ok(editor)
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let gpu = Gpu::offscreen()?;
    let side = |rows| -> Result<_> {
        let mut canvas = Canvas::new(&gpu, SIZE)?;
        Ok((editor(games, rows, &mut canvas)?, canvas))
    };
    let mut sides = [side(games.scale.map_or(1_000_000, |it| it * 100_000))?, side(1_000)?];
    let mut case = |name: &str, is_drawn: bool| {
        let [ours, theirs] = sides.each_mut().map(|(editor, canvas)| {
            move |_| {
                let unit = rowcast_editor::egui::MouseWheelUnit::Point;
                let wheel = Event::MouseWheel {
                    unit,
                    source: rowcast_editor::egui::MouseWheelSource::Trackpad,
                    delta: [0.0, 7.0].into(),
                    phase: rowcast_editor::egui::TouchPhase::Move,
                    modifiers: Modifiers::NONE,
                };
                let before = Vec::from_iter(texts(editor).map(|it| it.1));
                let nothing = &mut ();
                let screen: &mut dyn Screen = if is_drawn { canvas } else { nothing };
                let seconds = timed(|| show(editor, vec![wheel; 3], screen))?;
                let is_full = before.len() > 250
                    && texts(editor).map(|it| it.1).ne(before)
                    && texts(editor).any(|it| it.0 == "price ▴");
                if is_full {
                    Ok(seconds)
                } else {
                    Err("the grid is not full, sorted and moving".into())
                }
            }
        });
        let [ours, theirs] = race(games.rounds(FRAMES), ours, theirs)?.map(|it| it * 1e3);
        Ok(Outcome {
            name: format!("grid/{name}"),
            baseline: "a table of 1,000 rows",
            ours,
            theirs,
            unit: "ms",
            target: 1.5,
        })
    };
    [case("frame", true), case("layout", false)].into_iter().collect()
}
