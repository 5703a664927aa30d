//! Cells as Luau's values, and back.

use super::faults::{OrFail, fail, misuse};
use super::{mirror, stage};
use glam::Vec3;
use mlua::{Lua, Table, Value as Luau, Vector};
use rowcast_tables::{
    Cell, Code, Column, Id, Kind, List, Problem, Row, TableSchema, Type, Value, widened,
};

/// What a name means in a row.
#[derive(Clone, Copy)]
pub enum Member {
    Column(usize),
    /// Three columns as one, as `position` for `x`, `y` and `z`, or `spin` for `spin_x` and on.
    Vector([usize; 3]),
}

pub fn vectors(schema: &TableSchema) -> impl Iterator<Item = (&str, [usize; 3])> {
    schema.columns.iter().filter_map(|column| {
        let prefix =
            column.name.strip_suffix('x').filter(|it| it.is_empty() || it.ends_with('_'))?;
        let real = |axis| {
            schema
                .column(&format!("{prefix}{axis}"))
                .filter(|&it| schema.columns[it].ty == Type::Real)
        };
        let name = prefix.strip_suffix('_').unwrap_or("position");
        let columns = [real("x")?, real("y")?, real("z")?];
        (real("w").is_none() && schema.column(name).is_none()).then_some((name, columns))
    })
}

pub fn member(schema: &TableSchema, name: &Luau) -> mlua::Result<Member> {
    let Luau::String(name) = name else {
        return fail(misuse(format!("a column is named by a string, not a {}", name.type_name())));
    };
    let name = name.to_str()?;
    let vector = || vectors(schema).find(|it| it.0 == &*name).map(|it| Member::Vector(it.1));
    let found = schema.column(&name).map(Member::Column).or_else(vector);
    found.ok_or_else(|| schema.no_such_column(&name)).or_fail()
}

pub fn vector(vector: Vec3) -> Luau {
    Luau::Vector(Vector::new(vector.x, vector.y, vector.z))
}

/// Of a row whose keyed cells `cell` gives.
pub fn to_lua<'a>(
    lua: &Lua,
    schema: &TableSchema,
    member: Member,
    cell: &dyn Fn(usize) -> Cell<'a>,
) -> mlua::Result<Luau> {
    let (column, cell) = match member {
        Member::Column(column) => (&schema.columns[column], cell(column)),
        Member::Vector(columns) => {
            return Ok(match columns.map(|it| cell(it).as_number()) {
                [Some(x), Some(y), Some(z)] => vector(Vec3::new(x as f32, y as f32, z as f32)),
                _ => Luau::Nil,
            });
        }
    };
    Ok(match (cell, &column.kind) {
        (Cell::Null, _) => Luau::Nil,
        (Cell::Integer(bit), Kind::Flag) => Luau::Boolean(bit != 0),
        (Cell::Integer(integer), _) => Luau::Number(integer as f64),
        (Cell::Real(real), _) => {
            Luau::Number(if column.narrow { widened(real as f32) } else { real })
        }
        (Cell::Text(text), Kind::List) => {
            let list = lua.create_sequence_from(List::new(text).iter())?;
            list.set_readonly(true);
            Luau::Table(list)
        }
        (Cell::Text(text), _) => Luau::String(lua.create_string(text)?),
        (Cell::Blob(bytes), _) => Luau::String(lua.create_string(bytes)?),
    })
}

pub fn number(value: &Luau) -> Option<f64> {
    match *value {
        Luau::Integer(integer) => Some(integer as f64),
        Luau::Number(number) => Some(number),
        _ => None,
    }
}

/// A row stands for its key.
pub fn key_or(lua: &Lua, value: Luau) -> mlua::Result<Luau> {
    let Some((row, table)) = value.as_table().and_then(|it| Some((it, mirror::row_table_of(it)?)))
    else {
        return Ok(value);
    };
    let rules = stage::rules(lua);
    match rules.catalogue()[table].key() {
        &[column] => row.get(&*rules.catalogue()[table].columns[column].name),
        _ => Ok(value),
    }
}

/// The keyed cell that a value makes. The column has yet to admit it.
pub fn from_lua(lua: &Lua, column: &Column, value: Luau) -> mlua::Result<Value> {
    let value = key_or(lua, value)?;
    Ok(match (&value, &column.kind) {
        (Luau::Nil, _) => Value::Null,
        (Luau::Boolean(flag), Kind::Flag) => Value::Integer((*flag).into()),
        (Luau::String(bytes), _) if column.ty == Type::Blob => {
            Value::Blob((*bytes.as_bytes()).into())
        }
        (Luau::String(text), Kind::Colour) => Value::from(&*text.to_string_lossy().to_lowercase()),
        (Luau::String(text), _) => text_of(&text.as_bytes()).or_fail()?,
        (Luau::Table(list), Kind::List) => list_of(lua, column, list)?,
        _ => match number(&value) {
            Some(number) => column.cell_of(number).to_value(),
            None => {
                let (name, kind) = (&column.name, value.type_name());
                let problem = Problem::new(Code::WrongType, format!("{name} cannot hold a {kind}"));
                return fail(problem.column(name));
            }
        },
    })
}

fn text_of(bytes: &[u8]) -> Result<Value, Problem> {
    const LONGEST: usize = 65_536;
    match str::from_utf8(bytes) {
        _ if bytes.len() > LONGEST => {
            Err(Problem::new(Code::Limit, "the text is over 64 KiB long"))
        }
        Ok(text) if !text.contains('\0') => Ok(text.into()),
        _ => Err(Problem::new(Code::WrongType, "the string is not text in UTF-8")),
    }
}

fn list_of(lua: &Lua, column: &Column, list: &Table) -> mlua::Result<Value> {
    let items = list.sequence_values::<String>().collect::<mlua::Result<Vec<_>>>()?;
    let rules = stage::rules(lua);
    for item in &items {
        if item.contains(',') {
            return fail(Problem::new(Code::WrongType, "an item of a list cannot hold a comma"));
        }
        let lacks = |&it: &_| rules.find(it, &[Cell::Text(item)]).is_none();
        let is_named = |&it: &_| {
            let schema: &TableSchema = &rules.catalogue()[it];
            schema.group.is_fixed() && schema.columns[schema.key()[0]].ty == Type::Text
        };
        if let Some(table) = column.items.filter(is_named).filter(lacks) {
            return fail(rules.no_such_row(table, Cell::Text(item)).column(&column.name));
        }
    }
    text_of(items.join(",").as_bytes()).or_fail()
}

/// The keyed cells that a value makes in a member, each with its column.
pub fn spread(
    lua: &Lua,
    schema: &TableSchema,
    member: Member,
    value: Luau,
) -> mlua::Result<Vec<(usize, Value)>> {
    match (member, value) {
        (Member::Column(at), value) => Ok(vec![(at, from_lua(lua, &schema.columns[at], value)?)]),
        (Member::Vector(columns), Luau::Vector(it)) => Ok(columns
            .into_iter()
            .zip([it.x(), it.y(), it.z()].map(widened).map(Value::Real))
            .collect()),
        (Member::Vector(columns), Luau::Nil) => Ok(columns.map(|it| (it, Value::Null)).into()),
        (_, other) => fail(misuse(format!("a vector belongs here, not a {}", other.type_name()))),
    }
}

/// The same for each entry of a table such as `{ item = "coin", count = 2 }`, in column order.
pub fn spread_all(
    lua: &Lua,
    schema: &TableSchema,
    given: &Table,
) -> mlua::Result<Vec<(usize, Value)>> {
    let mut cells = Vec::new();
    for entry in given.pairs::<Luau, Luau>() {
        let (name, value) = entry?;
        cells.extend(spread(lua, schema, member(schema, &name)?, value)?);
    }
    cells.sort_by_key(|it| it.0);
    Ok(cells)
}

/// A place or a direction that space can take.
pub fn bounded(vector: Vector, what: &str) -> mlua::Result<Vec3> {
    let vector = Vec3::new(vector.x(), vector.y(), vector.z());
    match vector.is_finite() && vector.abs().max_element() <= 1e6 {
        true => Ok(vector),
        false => fail(misuse(format!("{what} must be within 1,000,000 of 0, not {vector}"))),
    }
}

/// The row of one of the engine's fixed tables that a script has named, if it has.
pub fn named<T: Row>(
    lua: &Lua,
    rows: &rowcast_tables::Table<T>,
    table: &str,
    key: Luau,
) -> mlua::Result<Option<Id<T>>> {
    let Some(key) = lua.unpack::<Option<String>>(key_or(lua, key)?)? else {
        return Ok(None);
    };
    let rules = stage::rules(lua);
    let table = rules.catalogue().find(table).or_fail()?;
    rows.find(&key).map(Some).ok_or_else(|| rules.no_such_row(table, Cell::Text(&key))).or_fail()
}

/// The id that a script has given, itself or as its row.
pub fn id(lua: &Lua, value: Luau) -> mlua::Result<Option<i64>> {
    match key_or(lua, value)? {
        Luau::Nil => Ok(None),
        other => match number(&other).filter(|it| it.fract() == 0.0) {
            Some(id) => Ok(Some(id as i64)),
            None => fail(misuse(format!("an id belongs here, not a {}", other.type_name()))),
        },
    }
}
