//! Luau's type definitions for all that a game's scripts can name, for editors.

use super::handlers::Cause;
use super::{cells, mirror, verbs};
use rowcast_tables::rows::StepVerb;
use rowcast_tables::usage::{Usage, VERBS};
use rowcast_tables::{Column, Content, Kind, TableId, TableSchema, Type};

/// A fixed table with no more rows than this offers its keys.
const MOST_KEYS: usize = 500;

const RESERVED: &str = "and break do else elseif end false for function if in local nil not or \
                        repeat return then true until while read write";

fn is_name(word: &str) -> bool {
    word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        && word.starts_with(|it: char| !it.is_ascii_digit())
        && RESERVED.split(' ').all(|it| it != word)
}

fn field(name: &str, ty: &str, comment: &str) -> String {
    let name = if is_name(name) { name.into() } else { format!("[{name:?}]") };
    let comment = if comment.is_empty() { String::new() } else { format!("\t--- {comment}\n") };
    format!("{comment}\t{name}: {ty},\n")
}

/// `db_item` makes `DbItem`.
fn row_type(schema: &TableSchema) -> String {
    let capital = |word: &str| word.get(..1).map(|it| it.to_uppercase() + &word[1..]);
    schema.name.split('_').map(|word| capital(word).unwrap_or("_".into())).collect()
}

fn cell_type(column: &Column) -> String {
    match (&column.kind, column.ty) {
        (Kind::Flag, _) => "boolean".into(),
        (Kind::List, _) => "{ string }".into(),
        (Kind::Choice(words), Type::Text) => {
            let words: Vec<_> = words.iter().map(|it| format!("{:?}", it.to_string())).collect();
            format!("({})", words.join(" | "))
        }
        (_, Type::Integer | Type::Real) => "number".into(),
        (_, Type::Text | Type::Blob) => "string".into(),
    }
}

fn fields(schema: &TableSchema, is_optional: impl Fn(&Column) -> bool) -> String {
    let mark = |column| if is_optional(column) { "?" } else { "" };
    let columns = schema.columns.iter();
    let columns = columns.map(|it| field(&it.name, &(cell_type(it) + mark(it)), &it.comment));
    let vectors = cells::vectors(schema)
        .map(|(name, [x, ..])| field(name, &format!("vector{}", mark(&schema.columns[x])), ""));
    columns.chain(vectors).collect()
}

fn table(content: &Content, id: TableId, schema: &TableSchema) -> String {
    let (row, name, comment) = (row_type(schema), &schema.name, &schema.comment);
    let declared = format!("export type {row} = {{\n{}}}\n", fields(schema, |it| it.nullable));
    if schema.single {
        return format!("{declared}--- {comment}\ndeclare {name}: {row}\n\n");
    }
    let key = match *schema.key() {
        [only] if schema.columns[only].ty != Type::Text => "number",
        _ => "string",
    };
    let is_listed = schema.group.is_fixed() && key == "string" && schema.key().len() == 1;
    let rows = Some(content.row_count(id)).filter(|&it| is_listed && it <= MOST_KEYS).unwrap_or(0);
    let keys = (0..rows).map(|it| content.key_text(id, it)).filter(|it| is_name(it));
    let keys: String = keys.map(|it| field(&it, &row, "")).collect();
    format!("{declared}--- {comment}\ndeclare {name}: {{\n\t[{key}]: {row},\n{keys}}}\n\n")
}

fn verb(steps: &TableSchema, verb: StepVerb) -> String {
    let usage = Usage::of(VERBS, verb.word());
    let names =
        usage.into_iter().flat_map(Usage::columns).chain(verbs::extras(verb).iter().copied());
    let arguments = names.map(|name| {
        let ty = match (name, steps.column(name)) {
            ("target", _) => r#"(Id | { any } | "instigator" | "subject" | "players")"#.into(),
            (_, Some(column)) => cell_type(&steps.columns[column]),
            ("position" | "direction", _) => "vector".into(),
            ("yaw", _) => "number".into(),
            ("parameters", _) => "{ [string]: any }".into(),
            _ => "Id".into(),
        };
        let is_needed = name != "marker" && usage.is_some_and(|it| it.needs().any(|it| it == name));
        format!("{name}: {ty}{}", if is_needed { "" } else { "?" })
    });
    let arguments = arguments.collect::<Vec<_>>().join(", ");
    let optional = if usage.is_some_and(|it| it.needs().count() == 0) { "?" } else { "" };
    let result = if matches!(verb, StepVerb::Spawn | StepVerb::Fire) { "number?" } else { "()" };
    field(verb.word(), &format!("(step: {{ {arguments} }}{optional}) -> {result}"), "")
}

/// The text of a definitions file.
pub fn script_types(content: &Content) -> String {
    let catalogue = content.catalogue();
    let called = |name| catalogue.iter().map(|it| it.1).filter(move |it| it.name == name);
    let tables = catalogue.iter().filter(|(_, it)| mirror::is_mirrored(it) && is_name(&it.name));
    let tables: String = tables.map(|(id, schema)| table(content, id, schema)).collect();
    let events: Vec<_> = Cause::all().map(|it| format!("{:?}", it.word())).collect();
    let of_events = |is_optional: fn(&Column) -> bool| -> String {
        let all = called("info_event").map(|it| fields(it, is_optional)).collect::<String>();
        let kind = |line: &str| line.starts_with("\tkind:").then_some("\tkind: EventName?,");
        all.lines().map(|line| format!("{}\n", kind(line).unwrap_or(line))).collect()
    };
    let verbs =
        called("init_step").flat_map(|steps| StepVerb::ALL.iter().map(|&it| verb(steps, it)));
    format!(
        "-- What this game's scripts can name. `rowcast types` writes this file.\n\n{tables}\
         export type EventName = {}\n\nexport type EventDetails = {{\n{}}}\n\n\
         export type Filter = {{\n{}\tinput: string?,\n}}\n\n{}\ndeclare verb: {{\n{}}}\n",
        events.join(" | "),
        of_events(|it| it.nullable),
        of_events(|_| true),
        include_str!("api.d.luau"),
        verbs.collect::<String>(),
    )
}
