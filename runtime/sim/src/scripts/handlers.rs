//! `on`, by which a script declares a handler; and what a handler is told.

use super::faults::{self, OrFail, fail, misuse};
use super::stage::{self, kept, kept_mut};
use super::{cells, hits, mirror};
use crate::combat::hits::Blow;
use crate::input::Input;
use crate::players;
use crate::space::Hit;
use crate::things::Thing;
use mlua::{Function, Lua, Table, Value as Luau};
use rowcast_tables::rows::{Event, EventKind, InputAction, InputActionKind};
use rowcast_tables::{Cell, Code, Id, Information, Problem, Row, RowId, TableId, Value};

const MOST_HANDLERS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Event(EventKind),
    Tick,
    BeforeHit,
    Pressed,
    Released,
}

impl Cause {
    pub fn all() -> impl Iterator<Item = Cause> {
        let others = [Cause::Tick, Cause::BeforeHit, Cause::Pressed, Cause::Released];
        others.into_iter().chain(EventKind::ALL.iter().copied().map(Cause::Event))
    }

    pub fn word(self) -> &'static str {
        match self {
            Cause::Event(kind) => kind.word(),
            Cause::Tick => "tick",
            Cause::BeforeHit => "before_hit",
            Cause::Pressed => "pressed",
            Cause::Released => "released",
        }
    }
}

#[derive(Clone)]
pub struct Handler {
    pub cause: Cause,
    /// Stored cells that the event must have, each with its column.
    filter: Vec<(usize, Value)>,
    input: Option<Id<InputAction>>,
    /// The file and the line that declare it.
    origin: (String, u32),
}

pub struct Declared(pub Vec<(Handler, Function)>);

/// The metatable of events, and their table.
struct Events(Table, TableId);

/// What handlers are called for.
pub struct Happening {
    cause: Cause,
    pub event: Event,
    input: Option<Id<InputAction>>,
    /// The one that is about to land, unless a handler has cancelled it.
    pub blow: Option<Blow>,
}

impl Happening {
    pub fn of_event(event: Event) -> Happening {
        Happening { cause: Cause::Event(event.kind), event, input: None, blow: None }
    }

    /// One that is no row of `info_event`, with the details of `event`.
    fn like(info: &Information, cause: Cause, mut event: Event) -> Happening {
        (event.tick, event.level) = (info.clock.tick, info.progress.level);
        Happening { cause, ..Happening::of_event(event) }
    }

    pub fn new(info: &Information, cause: Cause) -> Happening {
        Happening::like(info, cause, Event::of(EventKind::Acted))
    }

    pub fn of_hit(info: &Information, blow: Blow, hit: &Hit) -> Happening {
        Happening {
            blow: Some(blow),
            ..Happening::like(info, Cause::BeforeHit, blow.event(info, hit))
        }
    }

    pub fn of_input(info: &Information, input: &Input) -> Vec<Happening> {
        let actions = || info.content().input_actions.iter();
        let buttons = || actions().filter(|it| it.1.kind == InputActionKind::Button);
        let pairs = info.players.iter().flat_map(|it| buttons().map(move |of| (it, of.0)));
        let edges = pairs.filter_map(|(player, action)| {
            let cause = match input.button(player, action, &info.inputs) {
                button if button.pressed => Cause::Pressed,
                button => button.released.then_some(Cause::Released)?,
            };
            let mut event = Thing::Body(player.body).event(info, EventKind::Acted);
            event.instigator = event.subject;
            Some(Happening { input: Some(action), ..Happening::like(info, cause, event) })
        });
        edges.collect()
    }

    pub fn to_lua(&self, lua: &Lua) -> mlua::Result<Table> {
        let (rules, event) = (stage::rules(lua), &self.event);
        let (metatable, events) = {
            let events = kept::<Events>(lua);
            (events.0.clone(), events.1)
        };
        let columns = &rules.catalogue()[events].columns;
        let table =
            mirror::copy_row(lua, events, &|it| rules.to_keyed(&columns[it], event.get(it)))?;
        table.raw_set("kind", self.cause.word())?;
        table.raw_set("input", self.input.map(|it| rules.input_actions.key(it)))?;
        stage::read(lua, |info| {
            let bodies = [event.instigator, event.subject].into_iter().flatten();
            let player = bodies.filter_map(|it| players::steering(info, RowId::new(it))).next();
            table.raw_set("player", player.map(|it| it.id.get() as f64))?;
            let source = event.widget.and_then(|it| rules.row_table_in(it));
            let source = source.filter(|&it| mirror::is_mirrored(&rules.catalogue()[it]));
            let row = source.and_then(|it| Some((it, info.row_called(it, event.name.as_ref()?)?)));
            table.raw_set("row", row.map(|it| mirror::row_at(lua, info, it.0, it.1)).transpose()?)
        })?;
        table.set_metatable(Some(metatable))?;
        match self.blow {
            Some(blow) => hits::describe(lua, &table, blow)?,
            None => table.set_readonly(true),
        }
        Ok(table)
    }
}

impl Handler {
    pub fn answers(&self, happening: &Happening) -> bool {
        self.cause == happening.cause
            && (self.cause != Cause::BeforeHit || happening.blow.is_some())
            && self.input.is_none_or(|it| Some(it) == happening.input)
            && self
                .filter
                .iter()
                .all(|(column, value)| happening.event.get(*column) == value.cell())
    }

    /// Places a problem that has no place yet.
    pub fn blame(&self, problem: Problem) -> Problem {
        match problem.place.file {
            None => problem.file(&self.origin.0).line(self.origin.1),
            Some(_) => problem,
        }
    }
}

/// Whether an event can have this name.
pub fn check_field(lua: &Lua, name: &Luau) -> mlua::Result<()> {
    let mut extras = ["player", "input", "row"].into_iter().chain(hits::FIELDS);
    if name.as_string().is_some_and(|name| extras.any(|it| *name == it)) {
        return Ok(());
    }
    let events = kept::<Events>(lua).1;
    cells::member(&stage::rules(lua).catalogue()[events], name).map(drop)
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let metatable = lua.create_table()?;
    let missing = |lua: &Lua, (_, name): (Table, Luau)| check_field(lua, &name);
    metatable.raw_set("__index", lua.create_function(missing)?)?;
    metatable.raw_set("__metatable", "event")?;
    lua.set_app_data(Events(
        metatable,
        stage::rules(lua).catalogue().find("info_event").or_fail()?,
    ));
    lua.set_app_data(Declared(Vec::new()));
    globals.raw_set("on", lua.create_function(on)?)
}

fn cause_called(word: &str) -> Result<Cause, Problem> {
    Cause::all().find(|it| it.word() == word).ok_or_else(|| {
        let words = || Cause::all().map(Cause::word);
        Problem::new(Code::UnknownKey, format!("there is no event {}", Cell::Text(word).quoted()))
            .help(format!("the events are {}", words().collect::<Vec<_>>().join(", ")))
            .suggest(word, words())
    })
}

fn on(lua: &Lua, (word, second, third): (String, Luau, Luau)) -> mlua::Result<()> {
    if !stage::is_loading(lua) {
        let problem = Problem::new(Code::ScriptState, "a handler cannot declare another");
        return fail(problem.help("call on at the top of the script, and test a cell within it"));
    }
    let (given, function) = match (second, third) {
        (Luau::Function(function), Luau::Nil) => (lua.create_table()?, function),
        (Luau::Table(given), Luau::Function(function)) => (copy(lua, &given)?, function),
        _ => return fail(misuse("on takes an event's name, then any filter, then a function")),
    };
    let (cause, rules) = (cause_called(&word).or_fail()?, stage::rules(lua));
    let input = given.raw_get::<Option<String>>("input")?;
    let input = input.map(|it| Input::check(&rules, &it, 1.0)).transpose().or_fail()?;
    if input.is_some() && !matches!(cause, Cause::Pressed | Cause::Released) {
        return fail(misuse("only the events pressed and released have an input"));
    }
    given.raw_remove("input")?;
    if cause == Cause::Tick && !given.is_empty() {
        return fail(misuse("a tick has nothing to be filtered by"));
    }
    let schema = &rules.catalogue()[kept::<Events>(lua).1];
    let filter = cells::spread_all(lua, schema, &given)?.into_iter().map(|(at, value)| {
        Ok((at, rules.to_stored(&schema.columns[at], value.cell()).or_fail()?.to_value()))
    });
    let filter = filter.collect::<mlua::Result<_>>()?;
    let origin = faults::whereabouts(lua).unwrap_or_default();
    let mut declared = kept_mut::<Declared>(lua);
    if declared.0.len() >= MOST_HANDLERS {
        return fail(Problem::new(Code::Limit, "a game can have only 10,000 handlers"));
    }
    declared.0.push((Handler { cause, filter, input, origin }, function));
    Ok(())
}

/// With keys in place of rows.
pub fn copy(lua: &Lua, table: &Table) -> mlua::Result<Table> {
    let copy = lua.create_table()?;
    for entry in table.pairs::<Luau, Luau>() {
        let (name, value) = entry?;
        copy.raw_set(name, cells::key_or(lua, value)?)?;
    }
    Ok(copy)
}
