//! The game's tables as Luau tables, so that reading a cell a second time costs no call to Rust.
//!
//! A table's global is empty, and falls back on a cache of rows by key. A fixed row is a frozen
//! table of its cells. An INFORMATION row is empty, so that every write is heard; it falls back on
//! a cache of its cells, which is emptied when the row changes. No script can see a cache, so
//! none can tell how full it is.

use super::cells::{self, Member};
use super::faults::{OrFail, fail, misuse};
use super::stage::{self, kept, kept_mut};
use super::{budget, rows};
use mlua::{Function, LightUserData, Lua, Table, Value as Luau};
use rowcast_tables::{Cell, Group, Information, Scope, TableId, TableSchema, Value, key_text};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// In the metatable of whatever mirrors a table or its rows. No script can make these keys.
const OF_TABLE: Luau = Luau::LightUserData(LightUserData(std::ptr::without_provenance_mut(1)));
const IS_ROW: Luau = Luau::LightUserData(LightUserData(std::ptr::without_provenance_mut(2)));

pub type Key = Arc<[Value]>;

struct Mirror {
    tables: BTreeMap<TableId, Mirrored>,
    /// What each INFORMATION row, and each cache, stands for; by its address.
    places: HashMap<usize, (TableId, Key)>,
    /// The INFORMATION tables that have been read.
    watched: Vec<TableId>,
    write_cell: Function,
    each_cell: Function,
}

struct Mirrored {
    by_key: Table,
    /// Every row that has been made: fixed ones by position, others by their number in `numbers`.
    rows: Table,
    numbers: HashMap<Key, usize>,
    /// A list of the caches that may hold cells, and each one's position in it.
    filled: Table,
    positions: HashMap<Key, usize>,
    /// That of fixed rows, and of caches.
    metatable: Table,
    stamp: u64,
}

pub fn table_of(value: &Table) -> Option<TableId> {
    value.metatable()?.raw_get::<Option<usize>>(OF_TABLE).ok()?.map(TableId)
}

pub fn row_table_of(value: &Table) -> Option<TableId> {
    table_of(value)
        .filter(|_| value.metatable().is_some_and(|it| it.raw_get(IS_ROW).unwrap_or(false)))
}

/// Whether scripts can read it.
pub fn is_mirrored(schema: &TableSchema) -> bool {
    (schema.group.is_authored()
        || schema.group == Group::Information
        || schema.name == "rowcast_game")
        && schema.group != Group::Staging
        && schema.scope != Scope::Local
}

fn metatable(
    lua: &Lua,
    table: TableId,
    is_row: bool,
    index: impl mlua::IntoLua,
) -> mlua::Result<Table> {
    let metatable = lua.create_table_with_capacity(0, 6)?;
    metatable.raw_set("__index", index)?;
    metatable.raw_set(OF_TABLE, table.0)?;
    metatable.raw_set(IS_ROW, is_row)?;
    metatable.raw_set("__metatable", "rowcast")?;
    Ok(metatable)
}

fn with_metatable(lua: &Lua, metatable: Table) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    table.set_metatable(Some(metatable))?;
    Ok(table)
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let (rules, read_cell) = (stage::rules(lua), lua.create_function(read_cell)?);
    let (write_cell, each_cell) =
        (lua.create_function(rows::write)?, lua.create_function(each_cell)?);
    let (tables, places, watched) = Default::default();
    lua.set_app_data(Mirror { tables, places, watched, write_cell, each_cell });
    let read_row = lua.create_function(read_row)?;
    let shared = [
        ("__newindex", lua.create_function(rows::refuse_assignment)?),
        ("__len", lua.create_function(rows::count)?),
        ("__iter", lua.create_function(rows::each)?),
    ];
    for (table, schema) in rules.catalogue().iter().filter(|(_, it)| is_mirrored(it)) {
        let by_key = with_metatable(lua, metatable(lua, table, false, &read_row)?)?;
        let outer = metatable(lua, table, false, &by_key)?;
        shared.iter().try_for_each(|(name, function)| outer.raw_set(*name, function))?;
        let mirrored = Mirrored {
            by_key,
            rows: lua.create_table()?,
            numbers: HashMap::new(),
            positions: HashMap::new(),
            filled: lua.create_table()?,
            metatable: metatable(lua, table, true, &read_cell)?,
            stamp: 0,
        };
        kept_mut::<Mirror>(lua).tables.insert(table, mirrored);
        let global = match (schema.single, schema.group.is_fixed()) {
            (true, true) => fixed_row(lua, table, 0)?,
            (true, false) => changing_row(lua, table, Key::default())?,
            (false, _) => with_metatable(lua, outer)?,
        };
        global.set_readonly(true);
        globals.raw_set(&*schema.name, global)?;
    }
    Ok(())
}

fn with<T>(
    lua: &Lua,
    table: TableId,
    work: impl FnOnce(&mut Mirrored) -> mlua::Result<T>,
) -> mlua::Result<T> {
    match kept_mut::<Mirror>(lua).tables.get_mut(&table) {
        Some(mirrored) => work(mirrored),
        None => fail(misuse("scripts cannot read that table")),
    }
}

/// A table of a row's cells, in which an unknown name is an error.
pub fn copy_row<'a>(
    lua: &Lua,
    table: TableId,
    cell: &dyn Fn(usize) -> Cell<'a>,
) -> mlua::Result<Table> {
    let rules = stage::rules(lua);
    let schema = &rules.catalogue()[table];
    let columns = schema.column_names().enumerate().filter(|it| !cell(it.0).is_null());
    let columns = columns.map(|(at, name)| (name, Member::Column(at)));
    let vectors = cells::vectors(schema).map(|(name, columns)| (name, Member::Vector(columns)));
    let members: Vec<_> = columns.chain(vectors).collect();
    let row = lua.create_table_with_capacity(0, members.len())?;
    for (name, member) in members {
        row.raw_set(name, cells::to_lua(lua, schema, member, cell)?)?;
    }
    Ok(row)
}

pub fn fixed_row(lua: &Lua, table: TableId, position: usize) -> mlua::Result<Table> {
    let (rows, metatable) = with(lua, table, |it| Ok((it.rows.clone(), it.metatable.clone())))?;
    if let Some(row) = rows.raw_get(position + 1)? {
        return Ok(row);
    }
    budget::free_of_charge(lua, || {
        let rules = stage::rules(lua);
        let row = copy_row(lua, table, &|column| rules.cell(table, position, column))?;
        row.set_metatable(Some(metatable))?;
        row.set_readonly(true);
        rows.raw_set(position + 1, &row).map(|()| row)
    })
}

/// The row of an INFORMATION table that has this key, whether or not there is one.
fn changing_row(lua: &Lua, table: TableId, key: Key) -> mlua::Result<Table> {
    let known =
        with(lua, table, |it| it.numbers.get(&key).map(|&at| it.rows.raw_get(at)).transpose())?;
    if let Some(row) = known {
        return Ok(row);
    }
    budget::free_of_charge(lua, || {
        let cache = with_metatable(lua, with(lua, table, |it| Ok(it.metatable.clone()))?)?;
        let outer = metatable(lua, table, true, &cache)?;
        outer.raw_set("__newindex", &kept::<Mirror>(lua).write_cell)?;
        outer.raw_set("__iter", &kept::<Mirror>(lua).each_cell)?;
        let row = with_metatable(lua, outer)?;
        row.set_readonly(true);
        let places = [&row, &cache].map(|it| (it.to_pointer().addr(), (table, key.clone())));
        kept_mut::<Mirror>(lua).places.extend(places);
        with(lua, table, |it| {
            it.numbers.insert(key, it.numbers.len() + 1);
            it.rows.raw_set(it.numbers.len(), &row)
        })?;
        Ok(row)
    })
}

/// Of any table, by its position in key order.
pub fn row_at(
    lua: &Lua,
    info: &Information,
    table: TableId,
    position: usize,
) -> mlua::Result<Table> {
    let schema = &info.content().catalogue()[table];
    if schema.group.is_fixed() {
        return fixed_row(lua, table, position);
    }
    let key = schema.key().iter().filter_map(|&it| info.cell(table, position, it));
    changing_row(lua, table, key.filter(|_| !schema.single).map(Cell::to_value).collect())
}

/// What an INFORMATION row, or its cache, stands for.
fn named_by(lua: &Lua, row: &Table) -> Option<(TableId, Key)> {
    kept::<Mirror>(lua).places.get(&row.to_pointer().addr()).cloned()
}

fn position_of(info: &Information, table: TableId, key: &Key) -> mlua::Result<usize> {
    let found = match &key[..] {
        [] => Some(0),
        [only] => info.find(table, &[only.cell()]),
        parts => info.find(table, &Vec::from_iter(parts.iter().map(Value::cell))),
    };
    let gone = || {
        let problem =
            misuse("the row has been removed").table(&info.content().catalogue()[table].name);
        problem.key(key_text(key.iter().map(Value::cell)))
    };
    found.ok_or_else(gone).or_fail()
}

/// The table and the position of an INFORMATION row.
pub fn place_of(lua: &Lua, info: &Information, row: &Table) -> mlua::Result<(TableId, usize)> {
    match named_by(lua, row) {
        Some((table, key)) => Ok((table, position_of(info, table, &key)?)),
        None => fail(match row_table_of(row) {
            Some(table) => rows::unchanging(&info.content().catalogue()[table]),
            None => misuse("a row belongs here"),
        }),
    }
}

/// From now on, the table's caches are kept true.
fn watch(lua: &Lua, info: &Information, table: TableId) {
    let mirror = &mut *kept_mut::<Mirror>(lua);
    if let Some(mirrored) =
        mirror.tables.get_mut(&table).filter(|_| !mirror.watched.contains(&table))
    {
        mirrored.stamp = info.stamp_of(table);
        mirror.watched.push(table);
    }
}

fn read_row(lua: &Lua, (cache, key): (Table, Luau)) -> mlua::Result<Option<Table>> {
    let Some(table) = table_of(&cache) else {
        return Ok(None);
    };
    let row = rows::find_in(lua, table, vec![key.clone()])?;
    if row.is_some() && !key.is_table() {
        if !stage::is_loading(lua) {
            stage::read(lua, |info| {
                watch(lua, info, table);
                Ok(())
            })?;
        }
        budget::free_of_charge(lua, || cache.raw_set(key, row.clone()))?;
    }
    Ok(row)
}

/// For a fixed row, only an empty cell or an unknown name gets here.
fn read_cell(lua: &Lua, (cache, name): (Table, Luau)) -> mlua::Result<Luau> {
    let Some((table, key)) = named_by(lua, &cache) else {
        let (rules, table) = (stage::rules(lua), table_of(&cache));
        let member = table.map(|it| cells::member(&rules.catalogue()[it], &name));
        return member.transpose().map(|_| Luau::Nil);
    };
    stage::read(lua, |info| {
        let schema = &info.content().catalogue()[table];
        let (member, row) = (cells::member(schema, &name)?, position_of(info, table, &key)?);
        watch(lua, info, table);
        budget::free_of_charge(lua, || {
            let cell = |column| info.cell(table, row, column).unwrap_or(Cell::Null);
            let value = cells::to_lua(lua, schema, member, &cell)?;
            with(lua, table, |it| {
                let next = it.positions.len() + 1;
                match *it.positions.entry(key).or_insert(next) == next {
                    true => it.filled.raw_set(next, &cache),
                    false => Ok(()),
                }
            })?;
            cache.raw_set(name, &value).map(|()| value)
        })
    })
}

fn each_cell(lua: &Lua, row: Table) -> mlua::Result<(Function, Table)> {
    let copy = stage::read(lua, |info| {
        let (table, at) = place_of(lua, info, &row)?;
        copy_row(lua, table, &|column| info.cell(table, at, column).unwrap_or(Cell::Null))
    })?;
    let pairs: Function = lua.globals().raw_get("pairs")?;
    pairs.call(copy)
}

impl Mirrored {
    /// Those of the rows that have changed; or of all, if that is less work.
    fn forget_cells(
        &mut self,
        info: &Information,
        table: TableId,
        must_all: bool,
    ) -> mlua::Result<()> {
        let is_few = info.stamp_of(table).abs_diff(self.stamp) < self.positions.len() as u64;
        let changed = (is_few && !must_all).then(|| info.keys_changed_since(table, self.stamp));
        if let Some(changed) = changed.flatten() {
            let mut positions = changed.iter().filter_map(|key| self.positions.get(&key[..]));
            return positions.try_for_each(|&at| self.filled.raw_get::<Table>(at)?.clear());
        }
        self.positions = HashMap::new();
        while let Some(cache) = self.filled.raw_pop::<Option<Table>>()? {
            cache.clear()?;
        }
        Ok(())
    }
}

/// Empties the caches of the rows that have changed. Between handlers no script holds a row, so
/// those that have long gone can be forgotten then.
pub fn refresh(lua: &Lua, info: &Information, is_between_handlers: bool) -> mlua::Result<()> {
    const SPARE_ROWS: usize = 1000;
    let Mirror { tables, places, watched, .. } = &mut *kept_mut::<Mirror>(lua);
    for &table in watched.iter() {
        let Some(it) = tables.get_mut(&table).filter(|it| it.stamp != info.stamp_of(table)) else {
            continue;
        };
        let is_stale =
            is_between_handlers && it.numbers.len() > 2 * info.length(table) + SPARE_ROWS;
        it.forget_cells(info, table, is_stale)?;
        if is_stale || info.has_lost_rows_since(table, it.stamp) {
            it.by_key.clear()?;
        }
        if is_stale {
            it.numbers.clear();
            places.retain(|_, place| place.0 != table);
            it.rows.clear()?;
        }
        it.stamp = info.stamp_of(table);
    }
    Ok(())
}
