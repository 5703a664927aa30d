//! Writes the guesses down as a schema.

use super::Table;
use rowcast_store::{sql_literal, sql_name};
use rowcast_tables::Kind;

const HEADING: &str = "\
-- A draft, guessed from the rows that the sheets had. Review each type, key, reference and list of
-- choices: from here on this file is the rule, and `rowcast check` holds the sheets to it.
";

pub fn write(tables: &[Table]) -> String {
    let statements = (0..tables.len())
        .map(|at| if tables[at].is_engines { extension(tables, at) } else { creation(tables, at) });
    statements.filter(|it| !it.is_empty()).fold(HEADING.into(), |all, it| all + "\n" + &it)
}

fn creation(tables: &[Table], at: usize) -> String {
    let table = &tables[at];
    let mut lines: Vec<_> =
        (0..table.fields.len()).map(|column| declaration(tables, at, column)).collect();
    if table.key.len() > 1 {
        let names: Vec<_> =
            table.key.iter().map(|&it| sql_name(&table.fields[it].column.name)).collect();
        lines.push((format!("PRIMARY KEY ({})", names.join(", ")), String::new()));
    }
    let last = lines.len() - 1;
    let line = |(at, (sql, comment)): (usize, &(String, String))| {
        format!("  {sql}{}{comment}\n", if at < last { "," } else { "" })
    };
    let body: String = lines.iter().enumerate().map(line).collect();
    let mut about = format!("From {}.", prose(&table.files.join(", ")));
    about.extend(table.alias.as_deref().map(|alias| format!(" @from {}", quoted(alias))));
    let skipped: Vec<_> = table.skipped.iter().map(|word| quoted(word)).collect();
    about.extend((!skipped.is_empty()).then(|| format!(" @skip {}", skipped.join(", "))));
    about.extend(table.key.is_empty().then_some(" @keyless"));
    format!("-- {about}\nCREATE TABLE {} (\n{body});\n", sql_name(&table.name))
}

fn extension(tables: &[Table], at: usize) -> String {
    let own = tables[at].fields.iter().enumerate().filter(|(_, field)| !field.column.engine);
    let statement =
        |(sql, comment)| format!("ALTER TABLE {} ADD COLUMN {sql};{comment}\n", tables[at].name);
    own.map(|(column, _)| statement(declaration(tables, at, column))).collect()
}

/// A column's SQL, and the comment that follows it.
fn declaration(tables: &[Table], table: usize, at: usize) -> (String, String) {
    let (own, field) = (&tables[table], &tables[table].fields[at]);
    let (column, name) = (&field.column, sql_name(&field.column.name));
    let is_named = tables.iter().flat_map(|it| &it.fields).any(|it| it.link == Some((table, at)));
    let mut sql = vec![name.clone(), column.ty.sql().into()];
    match () {
        () if own.key == [at] => sql.push("PRIMARY KEY".into()),
        // The engine's default rows have no such column.
        () if column.nullable || own.is_engines => {}
        () => sql.push("NOT NULL".into()),
    }
    sql.extend((is_named && own.key != [at]).then(|| "UNIQUE".into()));
    let mut marks = vec![prose(&column.comment)];
    match (&column.kind, field.link.map(|(table, column)| (&tables[table], column))) {
        (Kind::List, target) => {
            marks.push("@list".into());
            marks.extend(column.writing.separator.map(|mark| quoted(&mark.to_string())));
            marks.extend(target.map(|(target, _)| format!("of {}", target.name)));
        }
        (_, Some((target, column))) => {
            let unique = (target.key != [column])
                .then(|| format!(" ({})", sql_name(&target.fields[column].column.name)));
            sql.push(format!(
                "REFERENCES {}{}",
                sql_name(&target.name),
                unique.unwrap_or_default()
            ));
        }
        (Kind::Choice(choices), _) => {
            let choices: Vec<_> = choices.iter().map(|choice| sql_literal(choice.cell())).collect();
            sql.push(format!("CHECK ({name} IN ({}))", choices.join(", ")));
        }
        (Kind::Flag, _) => marks.push("@flag".into()),
        (Kind::Date, _) => marks.push("@date".into()),
        (Kind::Colour, _) => marks.push("@colour".into()),
        (Kind::Plain | Kind::File, _) => {}
    }
    marks.extend(column.language.as_ref().map(|language| format!("@language {language}")));
    let empty: Vec<_> = column.writing.empty_words.iter().map(|word| quoted(word)).collect();
    marks.extend((!empty.is_empty()).then(|| format!("@empty {}", empty.join(", "))));
    marks.extend(column.writing.alias.as_deref().map(|alias| format!("@from {}", quoted(alias))));
    marks.retain(|mark| !mark.is_empty());
    (
        sql.join(" "),
        if marks.is_empty() { String::new() } else { format!(" -- {}", marks.join(" ")) },
    )
}

/// Text that stays within its comment, and holds no mark.
fn prose(text: &str) -> String {
    text.replace(char::is_control, " ").replace(" @", " (at)")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(char::is_control, " ").replace('"', "\"\""))
}
