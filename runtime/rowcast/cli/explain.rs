//! `explain`: prints where a row's values came from, and what refers to it.

use crate::arguments::Explain;
use crate::output::{cell_to_json, counted, say, shown, tell};
use crate::progress::with_progress;
use rowcast::{Cell, Problems, internal};
use rowcast_author::{Explanation, Setter};
use serde_json::{Value, json};

/// Of each column that refers to the row. JSON has them all.
const MOST_REFERRERS: usize = 50;

pub fn explain(arguments: &Explain) -> Result<(), Problems> {
    // Only a build knows which layer a cell is from.
    let mut builder = internal::builder(&arguments.game, &arguments.layers.over(&arguments.game)?);
    let built = with_progress(|progress| builder.build(progress))?;
    tell(&built.warnings);
    let explanation = built.tables.explain(&arguments.table, &arguments.key)?;
    Ok(match arguments.json {
        true => say(format_args!("{:#}", to_json(&explanation))),
        false => say(to_text(&explanation)),
    }?)
}

fn to_text(Explanation { table, key, values, referrers }: &Explanation) -> String {
    let rows: Vec<_> = values
        .iter()
        .map(|(name, value, setter)| [name.clone(), shown(value.cell()), setter.to_string()])
        .collect();
    let mut lines = vec![format!("{table} {}", Cell::Text(key).quoted())];
    lines.extend(aligned(&rows));
    for it in referrers {
        lines.push(format!(
            "\nreferred to by {} of {}, in {}",
            counted(it.rows.len(), "row"),
            it.table,
            it.column
        ));
        let rows = it
            .rows
            .iter()
            .take(MOST_REFERRERS)
            .map(|(key, setter)| [key.clone(), setter.to_string()]);
        lines.extend(aligned(&rows.collect::<Vec<_>>()));
        lines
            .extend((it.rows.len() > MOST_REFERRERS).then(|| "  ... --json lists them all".into()));
    }
    lines.extend(referrers.is_empty().then(|| "\nnothing refers to it".into()));
    lines.join("\n")
}

fn aligned<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    const WIDEST: usize = 32;
    let width = |at: usize| {
        rows.iter().map(|row| row[at].chars().count()).filter(|&it| it <= WIDEST).max().unwrap_or(0)
    };
    let widths: [_; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        row.iter().zip(widths).map(|(text, width)| format!("  {text:width$}")).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().into()).collect()
}

fn source(setter: &Setter) -> Value {
    let (kind, place) = match setter {
        Setter::Written(place) => ("written", Some(place)),
        Setter::Overridden(place, ..) => ("override", Some(place)),
        Setter::Pattern(place) => ("pattern", Some(place)),
        Setter::Copied(place) => ("placement", Some(place)),
        Setter::Default(place) => ("default", place.as_ref()),
        Setter::Engine => ("engine", None),
        Setter::Numbered => ("order", None),
    };
    let place = place.cloned().unwrap_or_default();
    let mut source = json!({
        "kind": kind,
        "file": place.file,
        "sheet": place.sheet,
        "row": place.row,
        "cell": place.cell_name(),
    });
    if let Setter::Overridden(_, value, beneath) = setter {
        source["hides"] =
            json!({ "value": cell_to_json(value.cell()), "source": self::source(beneath) });
    }
    source
}

fn to_json(Explanation { table, key, values, referrers }: &Explanation) -> Value {
    let values = values.iter().map(|(column, value, setter)| {
        json!({ "column": column, "value": cell_to_json(value.cell()), "source": source(setter) })
    });
    let referrers = referrers.iter().flat_map(|it| {
        it.rows.iter().map(|(key, setter)| {
            json!({ "table": it.table, "key": key, "column": it.column, "source": source(setter) })
        })
    });
    let (values, referrers): (Value, Value) = (values.collect(), referrers.collect());
    json!({ "table": table, "key": key, "values": values, "referrers": referrers })
}
