//! Works the editor in this process with keys and a pointer, and reads what it shows.

use super::open;
use crate::fixture::{Folder, wait_for};
use rowcast_editor::Editor;
use rowcast_editor::egui::{
    self, Color32, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape,
};
use rowcast_host::{Canvas, Screen};
use std::time::Duration;

pub const SIZE: [u32; 2] = [1280, 720];
const FRAME: Duration = Duration::from_millis(17);

pub struct User {
    pub editor: Editor,
    pub folder: Folder,
    /// With none, nothing is drawn.
    pub canvas: Option<Canvas>,
    pub copied: String,
    time: Duration,
}

impl User {
    pub fn new(folder: Folder) -> User {
        let mut user = User {
            editor: Editor::new(open(&folder), SIZE),
            folder,
            canvas: None,
            copied: String::new(),
            time: Duration::ZERO,
        };
        user.settle();
        user
    }

    /// In one frame.
    pub fn send(&mut self, events: Vec<Event>) {
        self.time += FRAME;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SIZE.map(|it| it as f32).into()));
        let input = RawInput {
            events,
            screen_rect,
            time: Some(self.time.as_secs_f64()),
            ..RawInput::default()
        };
        let screen = self.canvas.as_mut().map(|it| it as &mut dyn Screen);
        for command in self.editor.show(input, FRAME, screen.unwrap_or(&mut ())).unwrap().commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = text;
            }
        }
    }

    /// Until all is built and answered. So long passes that the next click is no double one.
    pub fn settle(&mut self) {
        wait_for("the editor", || {
            self.send(Vec::new());
            (!self.editor.is_busy()).then_some(())
        });
        self.time += Duration::from_secs(1);
        (0..2).for_each(|_| self.send(Vec::new()));
    }

    /// Words parted by spaces, each a key as in `ctrl+Z`, or text after an apostrophe, with `~` for a space.
    pub fn keys(&mut self, words: &str) {
        let events = words.split(' ').flat_map(|word| {
            if let Some(text) = word.strip_prefix('\'') {
                return Vec::from_iter(
                    text.replace('~', " ").chars().map(|it| Event::Text(it.into())),
                );
            }
            let (held, name) = word.rsplit_once('+').unwrap_or(("", word));
            let (ctrl, key) = (
                held.contains("ctrl"),
                Key::from_name(name).unwrap_or_else(|| panic!("{name} is no key")),
            );
            let modifiers = Modifiers {
                ctrl,
                command: ctrl,
                shift: held.contains("shift"),
                alt: held.contains("alt"),
                mac_cmd: false,
            };
            let [down, up] = [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
            vec![
                Event::ModifiersChanged(modifiers),
                down,
                up,
                Event::ModifiersChanged(Modifiers::NONE),
            ]
        });
        self.send(events.collect());
        self.settle();
    }

    pub fn press(&mut self, pos: Pos2, pressed: bool) {
        self.send(vec![
            Event::PointerMoved(pos),
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            },
        ]);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.press(from, true);
        for part in [0.3, 0.7].into_iter().filter(|_| from != to) {
            self.send(vec![Event::PointerMoved(from.lerp(to, part))]);
        }
        self.press(to, false);
        self.settle();
    }

    pub fn click_at(&mut self, point: Pos2) {
        self.drag(point, point);
    }

    /// On the last of the texts that start so.
    #[track_caller]
    pub fn click(&mut self, start: &str) {
        let found = self.texts().into_iter().rfind(|it| it.0.starts_with(start));
        self.click_at(
            found.unwrap_or_else(|| panic!("{start:?} is not among {:?}", self.words())).1,
        );
    }

    #[track_caller]
    pub fn click_rightmost(&mut self, words: &str) {
        let found = self.texts().into_iter().filter(|it| it.0 == words);
        self.click_at(found.max_by(|a, b| a.1.x.total_cmp(&b.1.x)).unwrap().1);
    }

    fn shapes(&self) -> Vec<(&Shape, Rect)> {
        let (mut waiting, mut all) = (
            Vec::from_iter(self.editor.shapes().iter().rev().map(|it| (&it.shape, it.clip_rect))),
            Vec::new(),
        );
        while let Some((shape, clip)) = waiting.pop() {
            match shape {
                Shape::Vec(more) => waiting.extend(more.iter().rev().map(|it| (it, clip))),
                _ => all.push((shape, clip)),
            }
        }
        all
    }

    fn texts(&self) -> Vec<(String, Pos2)> {
        let text = |(shape, clip): (&Shape, Rect)| match shape {
            Shape::Text(it) => {
                Some((it.galley.text().to_string(), it.visual_bounding_rect().intersect(clip)))
            }
            _ => None,
        };
        self.shapes()
            .into_iter()
            .filter_map(text)
            .filter(|it| it.1.is_positive())
            .map(|it| (it.0, it.1.center()))
            .collect()
    }

    pub fn words(&self) -> Vec<String> {
        self.texts().into_iter().map(|it| it.0).collect()
    }

    #[track_caller]
    pub fn sees(&self, words: &str) {
        assert!(
            self.words().iter().any(|it| it.contains(words)),
            "{words:?} is not among {:?}",
            self.words()
        );
    }

    pub fn lines(&self, [red, green, blue]: [u8; 3]) -> Vec<[Pos2; 2]> {
        let line = |(shape, _): (&Shape, Rect)| match shape {
            Shape::LineSegment { points, stroke }
                if stroke.color == Color32::from_rgb(red, green, blue) =>
            {
                Some(*points)
            }
            _ => None,
        };
        self.shapes().into_iter().filter_map(line).collect()
    }

    pub fn get(&self, cell: [&str; 3]) -> String {
        super::get(self.editor.desk(), cell)
    }
}
