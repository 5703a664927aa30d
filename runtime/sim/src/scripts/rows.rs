//! Finds, lists, writes and removes rows for scripts.

use super::faults::{OrFail, WHERE_STATE_BELONGS, fail, misuse};
use super::{budget, cells, mirror, stage};
use crate::rules::Rules;
use crate::things::Thing;
use mlua::{Function, Lua, Table, Value as Luau, Variadic};
use rowcast_tables::{Cell, Code, Information, Problem, TableId, TableSchema, Value, key_text};

/// Searching costs a step for this many rows.
const ROWS_A_STEP: usize = 8;

/// The engine's tables that only it may write, each with what a script does instead.
const ENGINES_OWN: [(&str, &str); 8] = [
    ("info_clock info_counter info_event info_input", "it can be read"),
    ("info_progress info_level", "use verb.level, verb.win or verb.lose"),
    ("info_run info_action", "use verb.run, verb.enable or verb.disable"),
    ("info_variable", "use verb.set or verb.add"),
    ("info_mover", "use verb.move, verb.stop, verb.lock or verb.unlock"),
    ("info_field", "use verb.enable or verb.disable"),
    ("info_visit info_camera info_hand", "it follows from what bodies do"),
    ("info_player", "use verb.camera, or change the player's body"),
];

/// Those whose rows a verb makes.
const MADE_BY_VERBS: [&str; 4] = ["info_body", "info_prop", "info_pickup", "info_projectile"];

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let rows = lua.create_table()?;
    let find =
        |lua: &Lua, (table, key): (Table, Variadic<Luau>)| find_in(lua, whole(&table)?, key.into());
    rows.raw_set("find", lua.create_function(find)?)?;
    rows.raw_set("where", lua.create_function(select)?)?;
    rows.raw_set("insert", lua.create_function(|lua, given| put(lua, given, false))?)?;
    rows.raw_set("put", lua.create_function(|lua, given| put(lua, given, true))?)?;
    rows.raw_set("remove", lua.create_function(remove)?)?;
    globals.raw_set("rows", rows)
}

fn whole(value: &Table) -> mlua::Result<TableId> {
    let table = mirror::table_of(value).filter(|_| mirror::row_table_of(value).is_none());
    table.ok_or_else(|| misuse("a table of many rows belongs here, such as db_item")).or_fail()
}

/// Reads a table, which needs no world if it is fixed.
trait Reader {
    fn length(&self) -> usize;
    fn cell(&self, row: usize, column: usize) -> Cell<'_>;
    fn row(&self, lua: &Lua, position: usize) -> mlua::Result<Table>;

    /// The first row whose key's start is not before these cells; with `is_after`, is after them.
    fn seek(&self, schema: &TableSchema, start: &[Value], is_after: bool) -> usize {
        let (mut low, mut high) = (0, self.length());
        while low < high {
            let middle = low.midpoint(high);
            let key = schema.key().iter().take(start.len()).map(|&it| self.cell(middle, it));
            match key.cmp(start.iter().map(Value::cell)) {
                order if order.is_gt() || (order.is_eq() && !is_after) => high = middle,
                _ => low = middle + 1,
            }
        }
        low
    }
}

impl Reader for (&Rules, TableId) {
    fn length(&self) -> usize {
        self.0.row_count(self.1)
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.0.cell(self.1, row, column)
    }

    fn row(&self, lua: &Lua, position: usize) -> mlua::Result<Table> {
        mirror::fixed_row(lua, self.1, position)
    }
}

impl Reader for (&Information, TableId) {
    fn length(&self) -> usize {
        self.0.row_count(self.1)
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.0.cell(self.1, row, column).unwrap_or(Cell::Null)
    }

    fn row(&self, lua: &Lua, position: usize) -> mlua::Result<Table> {
        mirror::row_at(lua, self.0, self.1, position)
    }
}

fn reading<T>(
    lua: &Lua,
    table: TableId,
    work: impl FnOnce(&TableSchema, &dyn Reader) -> mlua::Result<T>,
) -> mlua::Result<T> {
    let rules = stage::rules(lua);
    match &rules.catalogue()[table] {
        schema if schema.group.is_fixed() => work(schema, &(&*rules, table)),
        schema => stage::read(lua, |info| work(schema, &(info, table))),
    }
}

pub fn count(lua: &Lua, table: Table) -> mlua::Result<usize> {
    reading(lua, whole(&table)?, |_, reader| Ok(reader.length()))
}

pub fn find_in(lua: &Lua, table: TableId, key: Vec<Luau>) -> mlua::Result<Option<Table>> {
    let rules = stage::rules(lua);
    let schema = &rules.catalogue()[table];
    let columns = || schema.key().iter().map(|&it| &schema.columns[it]);
    if key.len() != schema.key().len() {
        let (name, names) =
            (&schema.name, Vec::from_iter(columns().map(|it| &*it.name)).join(", "));
        let help = format!("write rows.find({name}, {names}), or use rows.where");
        return fail(misuse(format!("a row of {name} is named by {names}")).help(help));
    }
    let key = columns().zip(key).map(|(column, part)| cells::from_lua(lua, column, part));
    let key = key.collect::<mlua::Result<Vec<_>>>()?;
    reading(lua, table, |schema, reader| {
        let at = reader.seek(schema, &key, false);
        let own = schema.key().iter().map(|&it| reader.cell(at, it));
        let is_there = at < reader.length() && own.eq(key.iter().map(Value::cell));
        is_there.then(|| reader.row(lua, at)).transpose()
    })
}

/// It goes by key, so rows may be added and removed along the way. It ends at what was the last key
/// as it began, so it never comes to a new id.
pub fn each(lua: &Lua, table: Table) -> mlua::Result<Function> {
    let (table, was_loading) = (whole(&table)?, stage::is_loading(lua));
    let key_at = |schema: &TableSchema, reader: &dyn Reader, at| -> Vec<_> {
        schema.key().iter().map(|&it| reader.cell(at, it).to_value()).collect()
    };
    let end = reading(lua, table, |schema, reader| {
        Ok(reader.length().checked_sub(1).map(|at| key_at(schema, reader, at)))
    })?;
    let (mut at, mut last) = (0, Vec::new());
    lua.create_function_mut(move |lua, ()| {
        if was_loading != stage::is_loading(lua) {
            return fail(super::program::changed("this iterator"));
        }
        reading(lua, table, |schema, reader| {
            if !schema.group.is_fixed() && !last.is_empty() {
                at = reader.seek(schema, &last, true);
            }
            let next = (at < reader.length()).then(|| key_at(schema, reader, at));
            let Some(next) = next.filter(|it| Some(it) <= end.as_ref()) else {
                return Ok((Luau::Nil, None));
            };
            last = next;
            let key = match *schema.key() {
                [only] => {
                    cells::to_lua(lua, schema, cells::Member::Column(only), &|_| last[0].cell())?
                }
                _ => Luau::String(lua.create_string(key_text(last.iter().map(Value::cell)))?),
            };
            at += 1;
            Ok((key, Some(reader.row(lua, at - 1)?)))
        })
    })
}

fn select(lua: &Lua, (table, wanted): (Table, Option<Table>)) -> mlua::Result<Table> {
    let (table, rules) = (whole(&table)?, stage::rules(lua));
    let schema = &rules.catalogue()[table];
    let mut wanted = wanted.map_or(Ok(Vec::new()), |it| cells::spread_all(lua, schema, &it))?;
    for (at, value) in &mut wanted {
        let column = &schema.columns[*at];
        rules.to_stored(column, value.cell()).or_fail()?;
        if let (Value::Real(real), true) = (value, column.narrow) {
            *real = f64::from(*real as f32);
        }
    }
    let given = |&column: &usize| wanted.iter().find(|it| it.0 == column).map(|it| it.1.clone());
    let start: Vec<_> = schema.key().iter().map_while(given).collect();
    reading(lua, table, |schema, reader| {
        let span = reader.seek(schema, &start, false)..reader.seek(schema, &start, true);
        budget::charge(lua, span.len() / ROWS_A_STEP)?;
        let found = lua.create_table()?;
        for at in span.filter(|&at| wanted.iter().all(|it| reader.cell(at, it.0) == it.1.cell())) {
            budget::charge(lua, 1)?;
            found.raw_push(reader.row(lua, at)?)?;
        }
        Ok(found)
    })
}

pub fn unchanging(schema: &TableSchema) -> Problem {
    Problem::new(Code::ScriptState, format!("{} is fixed, and never changes in play", schema.name))
        .help(WHERE_STATE_BELONGS)
}

fn is_writable(schema: &TableSchema) -> Result<(), Problem> {
    let kept = ENGINES_OWN.iter().find(|it| it.0.split(' ').any(|it| it == schema.name));
    match kept {
        _ if schema.group.is_fixed() => Err(unchanging(schema)),
        Some((_, help)) => {
            Err(misuse(format!("only the engine writes {}", schema.name)).help(*help))
        }
        None => Ok(()),
    }
}

/// The systems add, multiply and square the engine's numbers, and must not overflow.
fn is_within_reach(schema: &TableSchema, given: &[(usize, Value)]) -> Result<(), Problem> {
    given.iter().try_for_each(|(column, value)| {
        let column = &schema.columns[*column];
        let most = if column.narrow { 1e9 } else { 1e15 };
        match value.cell().as_number().filter(|it| column.engine && it.is_finite()) {
            Some(..=0.0) if schema.name == "info_body" && column.name == "health" => {
                Err(misuse("a write cannot kill").help("use verb.damage").column(&column.name))
            }
            Some(number) if number.abs() > most => {
                let message = format!("{} must be within {most:e} of 0", column.name);
                Err(Problem::new(Code::FailedCheck, message).column(&column.name))
            }
            _ => Ok(()),
        }
    })
}

pub fn refuse_assignment(lua: &Lua, table: Table) -> mlua::Result<()> {
    let (table, rules) = (whole(&table)?, stage::rules(lua));
    is_writable(&rules.catalogue()[table]).or_fail()?;
    fail(misuse("a row cannot be assigned").help("use rows.insert, rows.put or rows.remove"))
}

/// Writes some cells over others. A body or a prop that is written to wakes.
fn store(
    info: &mut Information,
    table: TableId,
    mut values: Vec<Value>,
    given: Vec<(usize, Value)>,
) -> Result<usize, Problem> {
    let content = info.content().clone();
    let schema = &content.catalogue()[table];
    if let Some(asleep) = schema.column("asleep").filter(|_| schema.is_engines()) {
        values[asleep] = Value::Integer(0);
    }
    given.into_iter().for_each(|(column, value)| values[column] = value);
    info.put_row(table, &values)?;
    let key: Vec<_> = schema.key().iter().map(|&it| values[it].cell()).collect();
    info.find(table, &key).ok_or_else(|| schema.no_such_row(key))
}

/// Checking a row against the others costs what searching them does.
fn charge_for_checks(lua: &Lua, table: TableId, is_removal: bool) -> mlua::Result<()> {
    let rows = stage::read(lua, |info| {
        let catalogue = info.content().catalogue();
        let searched = catalogue.information().filter(|(other, schema)| match is_removal {
            true => schema
                .references
                .iter()
                .any(|it| it.target == table && it.columns[0] != schema.key()[0]),
            false => *other == table && schema.uniques.len() > 1,
        });
        Ok(searched.map(|(it, _)| info.row_count(it)).sum::<usize>())
    })?;
    budget::charge(lua, rows / (8 * ROWS_A_STEP))
}

pub fn write(lua: &Lua, (row, name, value): (Table, Luau, Luau)) -> mlua::Result<()> {
    let (table, at) = stage::read(lua, |info| mirror::place_of(lua, info, &row))?;
    let rules = stage::rules(lua);
    let schema = &rules.catalogue()[table];
    is_writable(schema).or_fail()?;
    let given = cells::spread(lua, schema, cells::member(schema, &name)?, value)?;
    is_within_reach(schema, &given).or_fail()?;
    if let Some((column, _)) = given.iter().find(|it| schema.key().contains(&it.0)) {
        let message = format!("{} is part of the row's key", schema.columns[*column].name);
        return fail(misuse(message).help("remove the row, and insert another"));
    }
    charge_for_checks(lua, table, false)?;
    stage::write(lua, |_, _, info| store(info, table, info.values(table, at), given).map(drop))
}

fn put(lua: &Lua, (table, given): (Table, Table), may_exist: bool) -> mlua::Result<Table> {
    const MOST_ROWS: usize = 1_000_000;
    let (table, rules) = (whole(&table)?, stage::rules(lua));
    let schema = &rules.catalogue()[table];
    is_writable(schema).or_fail()?;
    let given = cells::spread_all(lua, schema, &given)?;
    is_within_reach(schema, &given).or_fail()?;
    let mut values: Vec<_> = schema.columns.iter().map(|it| it.default.clone()).collect();
    given.iter().for_each(|(column, value)| values[*column] = value.clone());
    charge_for_checks(lua, table, false)?;
    let at = stage::write(lua, |rules, _, info| {
        let key: Vec<_> = schema.key().iter().map(|&it| values[it].cell()).collect();
        let refuse = |code, why: &str| Err(Problem::new(code, why).table(&schema.name));
        match info.find(table, &key) {
            Some(old) if may_exist => return store(info, table, info.values(table, old), given),
            Some(_) => {
                let problem = Problem::new(Code::DuplicateKey, "a row has this key already");
                let problem =
                    problem.help("rows.put inserts a row, or changes the one that is there");
                return Err(problem.table(&schema.name).key(key_text(key)));
            }
            None if MADE_BY_VERBS.contains(&&*schema.name) => {
                return refuse(Code::Script, "its rows are made by verb.spawn and verb.fire");
            }
            None if schema.is_counted() && !key[0].is_null() => {
                return refuse(Code::Script, "the counter gives a new row its id, so leave id out");
            }
            None if info.row_count(table) >= MOST_ROWS => {
                return refuse(Code::Limit, "scripts cannot give a table over 1,000,000 rows");
            }
            None => {}
        }
        if schema.is_counted() {
            let id = info.counter.take::<()>().map_err(|it| it.problem(rules.catalogue()))?;
            values[schema.key()[0]] = Value::Integer(id.get());
        }
        store(info, table, values, Vec::new())
    })?;
    stage::read(lua, |info| mirror::row_at(lua, info, table, at))
}

fn remove(lua: &Lua, row: Table) -> mlua::Result<()> {
    let (table, at) = stage::read(lua, |info| mirror::place_of(lua, info, &row))?;
    charge_for_checks(lua, table, true)?;
    stage::write(lua, |rules, _, info| {
        let schema = &rules.catalogue()[table];
        is_writable(schema)?;
        let id = info.cell(table, at, 0).and_then(Cell::as_integer);
        let id = id.filter(|_| MADE_BY_VERBS.contains(&&*schema.name));
        match id.and_then(|id| Thing::with_id(info, id)) {
            _ if schema.single => Err(schema.not_single(0)),
            Some(Thing::Body(id)) if crate::players::steering(info, id).is_some() => {
                Err(misuse("a player's body cannot be removed"))
            }
            Some(thing) => thing.remove(rules, info).map_err(|it| it.problem(rules.catalogue())),
            None => info.remove_row(table, at),
        }
    })
}
