//! Writes the Rust types of the engine's rows from the catalogue.

use rowcast_tables::{Catalogue, Cell, Column, Kind, TableId, TableSchema, Type};

const HEADER: &str =
    "//! The engine's rows as Rust types. `scripts/generate` writes this file from `schema/`.\n";

/// One field of a row: a column, three that make a vector, or four that make a quaternion.
struct Field<'a> {
    name: String,
    ty: String,
    first: usize,
    columns: &'a [Column],
}

pub fn source(catalogue: &Catalogue) -> String {
    let fixed = catalogue.fixed().map(|(id, table)| member(catalogue, id, table, "Table"));
    let info = catalogue
        .information()
        .map(|(id, it)| member(catalogue, id, it, if it.single { "Single" } else { "Rows" }));
    let rows: String = catalogue.iter().map(|(_, table)| row(catalogue, table)).collect();
    let rows: String =
        rows.lines().map(|line| format!("{}\n", format!("    {line}").trim_end())).collect();
    format!(
        "{HEADER}
use crate::row::tables;
use crate::{{Rows, Single, Table}};
use rows::*;

tables! {{
    /// The engine's fixed tables.
    FixedTables as crate::fixed::FixedTable {{
{}    }}
}}

tables! {{
    /// The engine's INFORMATION tables.
    InfoTables as crate::info::InfoTable {{
{}    }}
}}

/// A type for the rows of each table, and for each of their choices.
pub mod rows {{
    use crate::row::{{KeyedRow, choice, row}};
    use crate::{{Colour, Id, Link, List, RowId}};
    use glam::{{Quat, Vec3}};
    use std::sync::Arc;
{rows}}}
",
        fixed.collect::<String>(),
        info.collect::<String>(),
    )
}

fn stem(table: &TableSchema) -> &str {
    &table.name[table.group.prefix().len()..]
}

fn camel(words: &str) -> String {
    words.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// `info_prop` makes `PropState`, as `db_prop` has taken `Prop`.
fn type_name(catalogue: &Catalogue, table: &TableSchema) -> String {
    let is_taken = || catalogue.fixed().any(|(_, other)| stem(other) == stem(table));
    camel(stem(table)) + if !table.group.is_fixed() && is_taken() { "State" } else { "" }
}

fn member(catalogue: &Catalogue, id: TableId, table: &TableSchema, container: &str) -> String {
    let name = match stem(table) {
        single if table.single => single.into(),
        "scenery" => "scenery".into(),
        stem if stem.ends_with('s') => format!("{stem}es"),
        stem if stem.ends_with("ay") => format!("{stem}s"),
        stem => stem.strip_suffix('y').map_or(format!("{stem}s"), |stem| format!("{stem}ies")),
    };
    format!("        {name}: {container}<{}> = {},\n", type_name(catalogue, table), id.0)
}

fn words(column: &Column) -> Option<Vec<String>> {
    match &column.kind {
        Kind::Choice(choices) if column.ty == Type::Text => {
            Some(choices.iter().map(|it| it.to_string()).collect())
        }
        _ => None,
    }
}

fn field_type(catalogue: &Catalogue, table: &TableSchema, position: usize) -> String {
    let column = &table.columns[position];
    let target =
        table.references.iter().find(|it| it.columns == [position]).map(|it| &catalogue[it.target]);
    let ty = match (target, &column.kind, column.ty) {
        (Some(target), ..) if target.group.is_fixed() => {
            format!("Id<{}>", type_name(catalogue, target))
        }
        (Some(target), _, Type::Integer) => format!("RowId<{}>", type_name(catalogue, target)),
        _ if table.is_counted() && table.key() == [position] => {
            format!("RowId<{}>", type_name(catalogue, table))
        }
        (_, Kind::Flag, _) => "bool".into(),
        (_, Kind::Colour, _) => "Colour".into(),
        (_, Kind::List, _) => "List".into(),
        (_, Kind::Choice(_), Type::Text) => type_name(catalogue, table) + &camel(&column.name),
        (.., Type::Integer) => "i64".into(),
        (.., Type::Real) => if column.narrow { "f32" } else { "f64" }.into(),
        (.., Type::Text) => "Box<str>".into(),
        (.., Type::Blob) => "Arc<[u8]>".into(),
    };
    if column.nullable { format!("Option<{ty}>") } else { ty }
}

/// `x`, `y`, `z` make `position`, and `velocity_x`, `velocity_y`, `velocity_z` make `velocity`.
fn vector_name(columns: &[Column]) -> Option<&str> {
    let prefix = columns.first()?.name.strip_suffix('x')?;
    let is_axis = |(column, axis): (&Column, &str)| {
        column.name == format!("{prefix}{axis}") && !column.nullable
    };
    let is_vector = columns.get(..3)?.iter().zip(["x", "y", "z"]).all(is_axis);
    is_vector.then(|| prefix.strip_suffix('_').unwrap_or("position"))
}

fn fields<'a>(catalogue: &Catalogue, table: &'a TableSchema) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    let mut first = 0;
    while let rest @ [column, ..] = &table.columns[first..] {
        let (name, ty, count) = match vector_name(rest) {
            Some(name) if rest.get(3).is_some_and(|it| it.name == format!("{name}_w")) => {
                (name.into(), "Quat".into(), 4)
            }
            Some(name) => (name.into(), "Vec3".into(), 3),
            None => (column.name.clone(), field_type(catalogue, table, first), 1),
        };
        if table.is_field(first) {
            fields.push(Field { name, ty, first, columns: &rest[..count] });
        }
        first += count;
    }
    fields
}

fn row(catalogue: &Catalogue, table: &TableSchema) -> String {
    let name = type_name(catalogue, table);
    let fields = fields(catalogue, table);
    let declarations = fields.iter().map(|field| {
        let comments: String =
            field.columns.iter().map(|it| format!("    /// {}\n", it.comment)).collect();
        format!("{comments}    pub {}: {},\n", field.name, field.ty)
    });
    let names = |wide| {
        fields.iter().filter(move |it| (it.columns.len() > 1) == wide).map(|it| it.name.clone())
    };
    let places = fields.iter().flat_map(|field| {
        let parts = match field.columns.len() {
            1 => &[""],
            count => &[".x", ".y", ".z", ".w"][..count],
        };
        parts
            .iter()
            .enumerate()
            .map(|(offset, part)| format!("{} => {}{part}", field.first + offset, field.name))
    });
    let extras = if table.group.is_fixed() {
        links(table, &name, &fields)
    } else {
        keyed(table, &name, &fields)
    };
    format!(
        "
/// `{}`: {}
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct {name} {{
{}}}

row!({name} {{ {} }} {{ {} }} {{ {} }});
{extras}{}",
        table.name,
        table.comment,
        declarations.collect::<String>(),
        list(names(false)),
        list(names(true)),
        list(places),
        fields.iter().filter_map(|field| choice(&name, table, field)).collect::<String>(),
    )
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn choice(row: &str, table: &TableSchema, field: &Field<'_>) -> Option<String> {
    let mut words = words(&field.columns[0])?;
    words.sort();
    let variants: String =
        words.iter().map(|word| format!("        {} = {word:?},\n", camel(word))).collect();
    let name = format!("{row}{}", camel(&field.name));
    Some(format!(
        "\nchoice! {{\n    /// `{}.{}`\n    {name} {{\n{variants}    }}\n}}\n",
        table.name, field.name
    ))
}

fn links(table: &TableSchema, name: &str, fields: &[Field<'_>]) -> String {
    let links = fields.iter().filter_map(|field| {
        let target = field.ty.split_once("Id<")?.1.trim_end_matches('>');
        let constant = field.name.to_uppercase();
        let reference = table.references.iter().position(|it| it.columns == [field.first])?;
        Some(format!(
            "    pub const {constant}: Link<{name}, {target}> = Link::new({}, {reference});\n",
            field.first
        ))
    });
    match links.collect::<String>() {
        none if none.is_empty() => none,
        links => format!("\nimpl {name} {{\n{links}}}\n"),
    }
}

/// An INFORMATION row's key, and a constructor that takes what has no default.
fn keyed(table: &TableSchema, name: &str, fields: &[Field<'_>]) -> String {
    let key = || {
        table.key().iter().filter_map(|&column| fields.iter().find(|field| field.first == column))
    };
    let value = |field: &Field<'_>| {
        format!("self.{}{}", field.name, if field.ty.starts_with("Box") { ".clone()" } else { "" })
    };
    let (types, values) = (list(key().map(|it| it.ty.clone())), list(key().map(value)));
    let (types, values) = if table.key().len() > 1 {
        (format!("({types})"), format!("({values})"))
    } else {
        (types, values)
    };
    let key = format!(
        "\nimpl KeyedRow for {name} {{\n    type Key = {types};\n\n    \
         fn key(&self) -> Self::Key {{\n        {values}\n    }}\n}}\n"
    );
    if table.single {
        return key;
    }
    let required = fields.iter().filter(|field| field.columns[0].is_required());
    let values = fields.iter().map(|field| match field.columns {
        [column, ..] if column.is_required() => field.name.clone(),
        [column] => format!("{}: {}", field.name, default(name, column)),
        axes => format!(
            "{}: {}({})",
            field.name,
            if axes.len() == 3 { "Vec3::new" } else { "Quat::from_xyzw" },
            list(axes.iter().map(|axis| default(name, axis)))
        ),
    });
    format!(
        "{key}\nimpl {name} {{\n    /// A row whose other columns have their defaults.\n    \
         pub fn new({}) -> Self {{\n        Self {{ {} }}\n    }}\n}}\n",
        list(required.map(|field| format!("{}: {}", field.name, field.ty))),
        list(values),
    )
}

fn default(row: &str, column: &Column) -> String {
    let value = match (column.default.cell(), &column.kind) {
        (Cell::Null, _) => return "None".into(),
        (Cell::Integer(integer), Kind::Flag) => (integer != 0).to_string(),
        (Cell::Text(word), Kind::Choice(_)) => {
            format!("{row}{}::{}", camel(&column.name), camel(word))
        }
        (Cell::Real(real), _) => format!("{real:?}"),
        (Cell::Text(text), _) => format!("{text:?}.into()"),
        (other, _) => other.to_string(),
    };
    if column.nullable { format!("Some({value})") } else { value }
}
