//! Turns a MEDIA row whose file is a pattern, such as `kit/*.glb`, into a row for each file.

use crate::draft::{Draft, Origin, Standing};
use crate::report::Report;
use glob::{MatchOptions, Pattern};
use rowcast_tables::{Cell, Code, Kind, Problem, TableSchema, Value, nearest};

const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// The column that may hold a pattern.
pub fn column(table: &TableSchema) -> Option<usize> {
    table.columns.iter().position(|column| column.kind == Kind::File)
}

/// `media` has the path of every file in the media folder, from there.
pub fn expand(draft: &mut Draft, media: &[String], report: &mut Report) {
    let Some(column) = column(&draft.schema) else {
        return;
    };
    for row in 0..draft.len() {
        let Some(pattern) =
            draft.cell(row, column).as_text().filter(|it| it.contains('*')).map(String::from)
        else {
            continue;
        };
        let origin = Origin { standing: Standing::Matched, ..draft.origins[row] };
        draft.origins[row].standing = Standing::Pattern;
        if let Err((problem, at)) = add_matches(draft, row, origin, (column, &pattern), media) {
            draft.incomplete = true;
            report.push(draft.place(problem, row, Some(at)));
        }
    }
}

/// The error comes with the column to blame.
fn add_matches(
    draft: &mut Draft,
    row: usize,
    origin: Origin,
    (column, pattern): (usize, &str),
    media: &[String],
) -> Result<(), (Problem, usize)> {
    let schema = draft.schema.clone();
    let cells: Vec<_> =
        draft.cells(row).take(schema.written_columns().len()).map(Cell::to_value).collect();
    let is_starred = |&at: &usize| {
        schema.key().contains(&at) && cells[at].cell().as_text().is_some_and(|it| it.contains('*'))
    };
    let starred: Vec<_> = (0..cells.len()).filter(is_starred).collect();
    if starred.is_empty() && !schema.keyless {
        let problem = Problem::new(
            Code::MissingValue,
            format!("{pattern:?} is a pattern, so the row's key needs a *"),
        )
        .help("write a key such as * or kit_*; each file's name takes the place of the *");
        return Err((problem, schema.key()[0]));
    }
    let escaped: Vec<_> = pattern.split('*').map(Pattern::escape).collect();
    let matcher = Pattern::new(&escaped.join("*")).map_err(|_| {
        let problem = Problem::new(Code::MissingMedia, format!("{pattern:?} is no pattern"));
        (problem.help("* stands for any letters in a name, and **/ for any folders"), column)
    })?;
    let depth = pattern.split('/').take_while(|part| !part.contains('*')).count();
    let before = draft.len();
    for path in media.iter().filter(|path| matcher.matches_with(path, OPTIONS)) {
        let name = path.splitn(depth + 1, '/').last().unwrap_or(path);
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        for (at, cell) in cells.iter().enumerate() {
            let own = match () {
                () if at == column => Some(Value::from(path.as_str())),
                () => starred
                    .contains(&at)
                    .then(|| cell.to_string().replacen('*', name, 1).as_str().into()),
            };
            draft.columns[at].push(own.as_ref().unwrap_or(cell).cell());
            if draft.is_blank(row, at) {
                draft.mark_blank(at);
            }
        }
        draft.end_row_from(origin).map_err(|problem| (problem, column))?;
    }
    if draft.len() == before {
        let own = pattern.split('/').take(depth).collect::<Vec<_>>().join("/");
        let folders = media.iter().filter_map(|path| Some(path.rsplit_once('/')?.0));
        let help = match nearest(&own, folders).filter(|it| !it.eq_ignore_ascii_case(&own)) {
            Some(folder) => format!("did you mean the folder {folder:?}?"),
            None => "a * stays within one folder; write **/ to look in those below".into(),
        };
        let problem =
            Problem::new(Code::MissingMedia, format!("no file in media matches {pattern:?}"));
        return Err((problem.help(help), column));
    }
    Ok(())
}
