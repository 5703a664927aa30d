//! The interface, worked through the real frame. The picture is 960 by 720 unless a test says
//! otherwise, so that a unit is a pixel.

mod dialogue;
mod layout;
mod lists;
mod menus;
mod mistakes;
mod pictures;
mod pokedex;
mod slots;
mod texts;

use crate::fixture::{FakeClock, Folder};
use glam::Vec2;
use rowcast_host::DeviceEvent::{self, Level, Pointer};
use rowcast_host::{App, Session};
use rowcast_tables::Information;
use rowcast_tables::rows::BindingControl as Control;
use rowcast_ui::{Item, Role};

pub struct User {
    session: Session,
    clock: FakeClock,
    size: [u32; 2],
}

impl Folder {
    /// These widgets, all on the one screen `own`, which is shown.
    fn widgets(self, is_modal: bool, csv: &str) -> Folder {
        self.table("db_screen.own", format!("key,shown,modal\nown,true,{is_modal}"))
            .table("db_widget", format!("screen,{}", csv.replace('\n', "\nown,")))
    }
}

impl User {
    #[track_caller]
    fn new(folder: &Folder) -> User {
        let mut user =
            User { session: folder.session(), clock: FakeClock::default(), size: [0; 2] };
        user.session.start_recording();
        user.resize([960, 720]).frames(2);
        user
    }

    fn resize(&mut self, size: [u32; 2]) -> &mut Self {
        self.size = size;
        self.session.lay_out(size).unwrap();
        self
    }

    fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.session.frame(self.clock.pass(1.000_01 / 60.0), &mut ()).unwrap();
        }
        self.resize(self.size)
    }

    fn send(&mut self, event: DeviceEvent) -> &mut Self {
        self.session.handle(event).unwrap();
        self
    }

    /// Each takes a frame.
    fn tap(&mut self, controls: &[Control]) -> &mut Self {
        for &control in controls {
            self.send(Level(control, 1.0)).send(Level(control, 0.0)).frames(1);
        }
        self
    }

    fn point(&mut self, pixel: Vec2) -> &mut Self {
        let size = Vec2::from(self.size.map(|it| it as f32));
        self.send(Pointer(((2.0 * pixel - size) * Vec2::new(1.0, -1.0) / size.y).into()))
    }

    #[track_caller]
    fn hover(&mut self, widget: &str) -> &mut Self {
        self.point(self.item(widget).rect.centre())
    }

    #[track_caller]
    fn click(&mut self, widget: &str) -> &mut Self {
        self.hover(widget).tap(&[Control::MouseLeft])
    }

    fn info(&self) -> &Information {
        &self.session.world.info
    }

    fn items(&self, widget: &str) -> impl Iterator<Item = &Item> {
        let id = self.info().content().widgets.find(widget).unwrap();
        self.session
            .interface
            .items()
            .iter()
            .filter(move |it| it.spot.0 == id && it.role != Role::Cell)
    }

    /// By its key, or by its text.
    #[track_caller]
    fn item(&self, name: &str) -> &Item {
        let id = self.info().content().widgets.find(name);
        let mut items = self.session.interface.items().iter();
        let found = items.find(|it| Some(it.spot.0) == id || it.text.as_deref() == Some(name));
        found.unwrap_or_else(|| panic!("{name} is not shown"))
    }

    fn shows(&self, widget: &str) -> bool {
        self.items(widget).next().is_some()
    }

    /// Its left, top, width and height.
    #[track_caller]
    fn rect(&self, widget: &str) -> [i32; 4] {
        let rect = self.item(widget).rect;
        [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(|it| it as i32)
    }

    /// Of each time that it shows.
    fn texts(&self, widget: &str) -> Vec<&str> {
        self.items(widget).map(|it| it.text.as_deref().unwrap_or_default()).collect()
    }

    fn focus(&self) -> (&str, i64) {
        let focus = &self.info().focus;
        (focus.widget.map_or("", |it| self.info().content().widgets.key(it)), focus.place)
    }

    fn value(&self, variable: &str) -> f64 {
        let id = self.info().content().variables.find(variable).unwrap();
        self.info().variables.get(&id).map_or(0.0, |it| it.value)
    }

    fn speak(&mut self, tag: &str) -> &mut Self {
        let language = self.info().content().languages.find(tag);
        self.session.world.info.preference.edit(|it| it.language = language).unwrap();
        self.frames(1)
    }
}
