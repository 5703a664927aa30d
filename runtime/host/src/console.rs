//! The master's control window: the interface with no world behind it, and a line for each node.

use crate::Painter;
use glam::{Vec2, Vec4};
use rowcast_cluster::{Standing, Status};
use rowcast_render::Target;
use rowcast_rig::Pane;
use rowcast_tables::{Information, Problem};
use rowcast_ui::{Picture, Placard, Rect};

const GROUND: Vec4 = Vec4::new(0.02, 0.024, 0.035, 1.0);
const SHADE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.75);
const INK: Vec4 = Vec4::new(0.8, 0.8, 0.8, 1.0);
/// In pixels.
const LINE: f32 = 18.0;
const LETTERS: f32 = 13.0;
/// Where a node's name, standing and time start, and where the last ends.
const COLUMNS: [f32; 4] = [6.0, 100.0, 190.0, 265.0];

#[derive(Default)]
pub struct Console(Placard);

impl Console {
    /// It has the HUD's shape, so that the pointer means the same in both.
    pub fn pane(title: &str, [width, height]: [u32; 2]) -> Pane {
        let scale = (960.0 / width as f32).min(400.0 / height as f32);
        Pane::plain(
            &format!("{title}: master"),
            [width, height].map(|it| (it as f32 * scale).max(1.0) as u32),
        )
    }

    pub fn draw(
        &mut self,
        (painter, target): (&mut Painter, &Target),
        (info, interface): (&Information, Picture<'_>),
        nodes: &[Status],
    ) -> Result<(), Problem> {
        let (placard, size) = (&mut self.0, Vec2::from(target.size.map(|it| it as f32)));
        placard.clear(size);
        let lines = ((size.y / LINE) as usize).max(1);
        for (at, node) in nodes.iter().enumerate() {
            let corner = Vec2::new(
                (at / lines) as f32 * (COLUMNS[3] + COLUMNS[0]),
                (at % lines) as f32 * LINE,
            );
            placard.fill(Rect::at(corner, Vec2::new(COLUMNS[3] + COLUMNS[0], LINE)), SHADE);
            let is_dark = node.is_dark && node.standing == Standing::Drawing;
            let state = if is_dark { "dark".into() } else { node.standing.to_string() };
            let colour = match node.standing {
                Standing::Drawing if !is_dark => Vec4::new(0.15, 0.75, 0.2, 1.0),
                Standing::Absent | Standing::LeftOut => Vec4::new(1.0, 0.15, 0.1, 1.0),
                _ => Vec4::new(0.9, 0.65, 0.1, 1.0),
            };
            let time = format!("{:.1} ms", node.busy.as_secs_f32() * 1000.0);
            let time = if node.standing == Standing::Absent { "" } else { &time };
            let cells = [(&*node.name, INK, 0.0), (&state, colour, 0.0), (time, INK, 1.0)];
            for ((text, colour, align), ends) in cells.into_iter().zip(COLUMNS.windows(2)) {
                let rect =
                    Rect::at(corner + Vec2::X * ends[0], Vec2::new(ends[1] - ends[0] - 2.0, LINE));
                placard.write(text, LETTERS, (rect, align), colour);
            }
        }
        let pattern =
            info.display.pattern.map(|it| format!("The rig shows the pattern {}.", it.word()));
        if let Some(words) = info.display.blank.then(|| "The rig is blank.".into()).or(pattern) {
            let rect = Rect::at(Vec2::Y * (size.y - LINE), size.with_y(LINE));
            placard.fill(rect, SHADE);
            placard.write(&words, LETTERS, (rect, 0.5), INK);
        }
        target.clear(painter.renderer.gpu(), GROUND);
        painter.overlay(interface, Some(info), target)?;
        painter.overlay(placard.picture(), None, target)
    }
}
