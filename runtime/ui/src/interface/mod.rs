//! One user's interface. Its state is in local rows, but for a gesture that is under way.

mod commands;
mod keys;
mod pointer;

use crate::layout::{Eye, Item, Layout, Role, Spot};
use crate::letters::Typesetter;
use crate::picture::{Brush, Picture, Quad};
use crate::plan::Plan;
use crate::reader::{Memory, Reader};
use crate::{Done, screens};
use glam::{IVec2, Vec2};
use rowcast_tables::rows::{InputAction, Line, Reply, Screen, Sound, Widget};
use rowcast_tables::{Content, Id, Information};
use std::sync::Arc;

/// How long the pointer or the focus rests before a tooltip shows, in seconds.
const TOOLTIP_DELAY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The pointer is here: from the picture's centre, right and up, in halves of its height.
    Point(Vec2),
    /// The pointer's button has gone down, or come up.
    Click(bool),
    /// So many notches down.
    Wheel(f32),
    /// One step right or down, or the opposite.
    Step(IVec2),
    /// So many pages down.
    Page(i32),
    /// `menu_accept` has gone down, or come up.
    Accept(bool),
    /// Whatever is held will never be let go.
    Cancel,
}

/// What the user has asked for that the interface cannot do by itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// With the key of its row, and a slider's value.
    Click(Id<Widget>, Option<Box<str>>, f64),
    Reply(Id<Reply>),
    Next(Id<Line>),
    Close(Id<Screen>),
    /// Each with the key of its slot. A load tells whether the user agrees to what it loses.
    Save(Box<str>),
    Load(Box<str>, bool),
    Sound(Id<Sound>),
    Restart,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
enum Held {
    /// With the key of its row, which may not be the one that is there when it is let go.
    Target(Spot, Option<Box<str>>),
    /// A list's scroll bar, so far below the top of its thumb.
    Thumb(Id<Widget>, f32),
}

pub struct Interface {
    /// For the host to take.
    pub requests: Vec<Request>,
    plan: Plan,
    memory: Memory,
    letters: Typesetter,
    layout: Layout,
    quads: Vec<Quad>,
    /// As `Gesture::Point` gives it.
    pointer: Vec2,
    /// Whether the focus follows the pointer, which it does until a key is used.
    is_pointing: bool,
    /// What the pointer was last on.
    hovered: Option<Spot>,
    /// The modal screen of the last layout.
    settled: Option<Id<Screen>>,
    /// With whether the pointer holds it, and not a key.
    held: Option<(Held, bool)>,
    /// Whose tooltip is awaited, and for how long it has been.
    resting: (Option<Spot>, f32),
}

impl Interface {
    pub fn new(content: Arc<Content>) -> Interface {
        Interface {
            requests: Vec::new(),
            letters: Typesetter::new(Some(content.clone())),
            plan: Plan::new(content),
            memory: Memory::default(),
            layout: Layout::new(Vec2::new(1280.0, 720.0), Eye::default()),
            quads: Vec::new(),
            pointer: Vec2::ZERO,
            is_pointing: false,
            hovered: None,
            settled: None,
            held: None,
            resting: (None, 0.0),
        }
    }

    /// Goes on with another world, or other content.
    pub fn adopt(&mut self, content: Arc<Content>) {
        let layout = Layout::new(self.layout.size, self.layout.eye);
        *self = Interface { layout, pointer: self.pointer, ..Interface::new(content) };
    }

    pub fn set_view(&mut self, size: [u32; 2], eye: Eye) {
        (self.layout.size, self.layout.eye) = (Vec2::from(size.map(|it| it as f32)), eye);
    }

    /// Lays out what the rows now show. That is all that a machine needs which only draws.
    pub fn arrange(&mut self, info: &Information) {
        self.layout.renew(Reader::new(&self.plan, &self.memory, info), &mut self.letters);
    }

    /// The same, and keeps the focus and whatever is held on something that is there.
    pub fn lay_out(&mut self, info: &mut Information) -> Done {
        let hidden = info.menus.iter().map(|it| it.screen).find(|&it| !screens::is_open(info, it));
        hidden.map_or(Ok(()), |it| self.close(it, info))?;
        self.arrange(info);
        let is_new =
            std::mem::replace(&mut self.settled, self.layout.modal(&self.plan)) != self.modal();
        let is_lost = self.held.as_ref().is_some_and(|(held, _)| match held {
            Held::Target(spot, _) => self.target_at(*spot).is_none(),
            Held::Thumb(list, _) => self.list(*list).is_none(),
        });
        if is_new || is_lost {
            self.let_go(info)?;
        }
        // A new screen shows where keys would act, even to a user who has been pointing.
        if is_new && self.modal().is_some() {
            self.hovered = None;
            self.settle_focus(false, info)?;
        }
        if self.is_pointing && self.held.is_none() {
            self.hover(info)?;
        }
        self.settle_focus(self.is_pointing, info)
    }

    fn let_go(&mut self, info: &mut Information) -> Done {
        self.held = None;
        info.focus.edit(|it| (it.pressed, it.rebinding) = (false, None))
    }

    /// Of the last layout.
    pub fn picture(&mut self, info: &Information) -> Picture<'_> {
        let reader = Reader::new(&self.plan, &self.memory, info);
        let (letters, quads) = (&mut self.letters, &mut self.quads);
        Brush { reader, layout: &self.layout, letters, quads }.paint();
        Picture { quads: &self.quads, atlas: &self.letters.atlas, size: self.layout.size }
    }

    /// Of the last layout, from the back to the front.
    pub fn items(&self) -> &[Item] {
        &self.layout.items
    }

    /// Those that the rows now show, from the back to the front.
    pub fn screens(&mut self, info: &Information) -> &[Id<Screen>] {
        screens::gather(&Reader::new(&self.plan, &self.memory, info), &mut self.layout.screens);
        &self.layout.screens
    }

    /// The screen that has the controls, as of the last look at the rows.
    pub fn modal(&self) -> Option<Id<Screen>> {
        self.layout.modal(&self.plan)
    }

    /// Each gesture meets the layout that the one before has left, however soon it comes.
    pub fn take(&mut self, gesture: Gesture, info: &mut Information) -> Done {
        if let Gesture::Point(place) = gesture {
            (self.is_pointing, self.pointer) = (self.is_pointing || place != self.pointer, place);
        }
        // The mouse may move many times in a frame, and the next layout will see where to.
        let needs_hold =
            matches!(gesture, Gesture::Point(_) | Gesture::Click(false) | Gesture::Accept(false));
        if needs_hold && self.held.is_none() {
            return Ok(());
        }
        self.is_pointing |= matches!(gesture, Gesture::Click(true) | Gesture::Wheel(_));
        self.lay_out(info)?;
        let is_key = matches!(gesture, Gesture::Step(_) | Gesture::Page(_) | Gesture::Accept(true));
        self.is_pointing &= !is_key;
        match gesture {
            // The first key only shows where the next will act.
            _ if is_key && info.focus.widget.is_none() => self.settle_focus(false, info),
            Gesture::Point(_) => self.drag(info),
            Gesture::Click(true) => self.press_pointer(info),
            Gesture::Click(false) => self.release(true, info),
            Gesture::Wheel(notches) => self.wheel(notches, info),
            Gesture::Step(direction) => self.step(direction, info),
            Gesture::Page(pages) => self.page(pages, info),
            Gesture::Accept(true) => self.press_key(info),
            Gesture::Accept(false) => self.release(false, info),
            Gesture::Cancel => self.let_go(info),
        }
    }

    /// Notes where a pointer is that the game holds, so that it points at nothing.
    pub fn park_pointer(&mut self, place: Vec2) {
        (self.is_pointing, self.pointer) = (false, place);
    }

    /// Lets real time pass.
    pub fn wait(&mut self, seconds: f32, info: &mut Information) -> Done {
        let item = if self.is_pointing { self.pointed_tip() } else { self.focused(info) };
        let tip = item.and_then(|it| it.tip).filter(|_| self.held.is_none());
        self.resting = (tip, if tip == self.resting.0 { self.resting.1 + seconds } else { 0.0 });
        let tip = tip.filter(|_| self.resting.1 >= TOOLTIP_DELAY);
        info.focus.edit(|it| {
            (it.tooltip, it.tooltip_place) = (tip.map(|it| it.0), tip.map_or(0, |it| it.1 as i64));
        })
    }

    /// Opens or closes the screens that name this action.
    pub fn press_action(&mut self, action: Id<InputAction>, info: &mut Information) -> Done {
        let content = self.plan.content.clone();
        let mut screens = content.screens.entries_referring(Screen::INPUT, action);
        screens.try_for_each(|(screen, _)| self.toggle(screen, info))
    }

    /// Those that a modal screen does not lie over.
    fn in_reach(&self) -> impl DoubleEndedIterator<Item = &Item> + Clone {
        let screens = &self.layout.screens;
        let first = screens.iter().position(|&it| Some(it) == self.modal()).unwrap_or(0);
        self.layout.items.iter().filter(move |it| screens[first..].contains(&it.screen))
    }

    /// What keys can move the focus to.
    fn targets(&self) -> impl Iterator<Item = &Item> + Clone {
        let modal = self.modal();
        self.layout.items.iter().filter(move |it| it.is_target() && Some(it.screen) == modal)
    }

    fn target_at(&self, spot: Spot) -> Option<&Item> {
        self.in_reach().find(|it| it.is_target() && it.spot == spot)
    }

    fn focused(&self, info: &Information) -> Option<&Item> {
        self.target_at((info.focus.widget?, info.focus.place as usize))
    }

    fn list(&self, list: Id<Widget>) -> Option<&Item> {
        self.in_reach().find(|it| it.spot.0 == list && matches!(it.role, Role::List(_)))
    }
}

fn set_focus(info: &mut Information, spot: Option<Spot>) -> Done {
    let (widget, place) = (spot.map(|it| it.0), spot.map_or(0, |it| it.1 as i64));
    info.focus.edit(|it| (it.widget, it.place) = (widget, place))
}
