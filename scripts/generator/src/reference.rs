//! Writes the pages that list every table and every error code.

use rowcast_tables::{Catalogue, Code, Column, Group, Kind, Scope, TableSchema, Value};

const TABLES_HEADER: &str = "\
# Table reference

`scripts/generate` writes this page from `schema/`. [Authoring](authoring.md) tells how to fill
the tables.

Units are metres, seconds and degrees. Space is right-handed with Y up; a yaw of 0 faces -Z,
and angles grow anticlockwise. A key's columns are in **bold**. A column with no default must
be filled.
";

const ERRORS_HEADER: &str = "\
# Error codes

`scripts/generate` writes this page. Each problem has a code, a message, its place and often a mend:

```
error[unknown-key]: db_material has no row \"conrete\"
  tables/init_block.csv, cell K7 (row \"north_wall\", column \"material\")
  help: did you mean \"concrete\"?
```

After 100 problems of one code in one column of one file, the rest are counted in the last
one's message.

| Code | Meaning |
|---|---|
";

pub fn errors() -> String {
    let rows = Code::ALL.iter().map(|code| format!("| `{}` | {} |\n", code.name(), code.meaning()));
    ERRORS_HEADER.to_string() + &rows.collect::<String>()
}

/// `defaults` has the name and the text of each sheet of default rows.
pub fn tables(catalogue: &Catalogue, defaults: &[(String, String)]) -> String {
    let in_group =
        |group| catalogue.iter().map(|(_, table)| table).filter(move |table| table.group == group);
    let mut page = format!("{TABLES_HEADER}\n| Group | Tables |\n|---|---|\n");
    for group in Group::ALL {
        let links: Vec<_> =
            in_group(group).map(|table| format!("[`{0}`](#{0})", table.name)).collect();
        page += &format!("| {} | {} |\n", group.name(), links.join(", "));
    }
    for group in Group::ALL {
        page += &format!("\n## {}\n", group.name());
        for table in in_group(group) {
            page += &section(catalogue, table);
            if let Some((_, sheet)) =
                defaults.iter().find(|(name, _)| *name == format!("{}.csv", table.name))
            {
                page += &format!(
                    "\nDefault rows, which a game's rows replace by key:\n\n```csv\n{sheet}```\n"
                );
            }
        }
    }
    page
}

fn section(catalogue: &Catalogue, table: &TableSchema) -> String {
    let mut text = format!("\n### {}\n\n{}", table.name, table.comment);
    if table.scope != Scope::Shared {
        text += &format!(" Scope: `{}`.", table.scope.name());
    }
    text += "\n\n| Column | Holds | Default | Meaning |\n|---|---|---|---|\n";
    for (position, column) in table.columns.iter().enumerate() {
        let bold = if table.key().contains(&position) { "**" } else { "" };
        let holds = match table.references.iter().find(|reference| reference.columns == [position])
        {
            Some(reference) => format!("a key of [`{0}`](#{0})", catalogue[reference.target].name),
            None => holds(column),
        };
        text += &format!(
            "| {bold}`{}`{bold} | {holds} | {} | {} |\n",
            column.name,
            default(column),
            column.comment
        );
    }
    text
}

fn holds(column: &Column) -> String {
    match &column.kind {
        Kind::Plain => {
            format!("{} {}", column.ty.in_words(), column.bounds.in_words()).trim_end().into()
        }
        Kind::Flag => "true or false".into(),
        Kind::Colour => "a colour".into(),
        Kind::List => "a list".into(),
        Kind::File => "a path".into(),
        Kind::Choice(choices) => {
            choices.iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(", ")
        }
    }
}

fn default(column: &Column) -> String {
    match (&column.default, &column.kind) {
        _ if column.is_required() => String::new(),
        (Value::Integer(bit), Kind::Flag) => (*bit != 0).to_string(),
        (default, _) if default.to_string().is_empty() => "empty".into(),
        (default, _) => format!("`{default}`"),
    }
}
