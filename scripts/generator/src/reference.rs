//! Writes the pages that list every table and every error code.

use rowcast_tables::{Catalogue, Code, Column, Group, Scope, TableSchema};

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

One run reports every problem, except that an error in the schema stops it before the rows. A
problem that several rows of a sheet share is reported once, with their numbers. After 20 different
problems of one code in one column, the rest are counted in the last one's message. What an error
merely causes, such as references to the rows of an unreadable sheet, is not reported.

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
    let groups = Group::ALL.into_iter().filter(|&group| in_group(group).next().is_some());
    for group in groups.clone() {
        let links: Vec<_> = in_group(group).map(|table| link(&table.name)).collect();
        page += &format!("| {} | {} |\n", group.name(), links.join(", "));
    }
    page += "\n## Relations\n\nEach arrow is a column that holds a key of another table.\n\n";
    page += &relations(catalogue);
    for group in groups {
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
        let holds = catalogue.holds(table, position, link, |word| format!("`{word}`"));
        text += &format!(
            "| {bold}`{}`{bold} | {holds} | {} | {} |\n",
            column.name,
            default(column),
            column.comment
        );
    }
    text
}

fn link(table: &str) -> String {
    format!("[`{table}`](#{table})")
}

fn default(column: &Column) -> String {
    match column.default_in_words() {
        _ if column.is_required() => String::new(),
        Some(default) => format!("`{default}`"),
        None => "empty".into(),
    }
}

/// A Mermaid diagram with an arrow for each reference, labelled with its column.
fn relations(catalogue: &Catalogue) -> String {
    let is_shown = |table: &TableSchema| table.group != Group::Bookkeeping;
    let arrows: Vec<_> = catalogue
        .iter()
        .filter(|(_, table)| is_shown(table))
        .flat_map(|(_, table)| {
            table.references.iter().map(move |it| (table, it, &catalogue[it.target]))
        })
        .collect();
    let mut text = String::from("```mermaid\nflowchart RL\n");
    for group in Group::ALL {
        let is_joined =
            |name: &&str| arrows.iter().any(|(from, _, to)| from.name == *name || to.name == *name);
        let names =
            catalogue.iter().filter(|(_, it)| it.group == group).map(|(_, it)| it.name.as_str());
        let names: Vec<_> = names.filter(is_joined).collect();
        if !names.is_empty() {
            text += &format!("  subgraph {}\n    {}\n  end\n", group.name(), names.join("\n    "));
        }
    }
    for (from, reference, to) in &arrows {
        let columns: Vec<_> = reference.columns.iter().map(|&it| &*from.columns[it].name).collect();
        text += &format!("  {} -- {} --> {}\n", from.name, columns.join(", "), to.name);
    }
    text + "```\n"
}
