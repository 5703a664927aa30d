//! `export`: writes a game's tables in one form.

use crate::arguments::{Export, Form};
use crate::destination::Destination;
use crate::open;
use crate::output::{counted, say, tell};
use rowcast::{Code, Problem, Problems, internal};
use rowcast_author::{Format, sources_in};

pub fn export(Export { game, to, output, force }: &Export) -> Result<(), Problems> {
    let destination = Destination::claim(output, *force)?;
    let format = match to {
        Form::Csv => Format::Csv,
        Form::Xlsx => Format::Xlsx,
        Form::Sql => Format::Sql,
    };
    let exported = open(game)?.into_tables()?.export(&internal::engine(), format)?;
    destination.fill(&exported.files)?;

    let mut others = sources_in(output);
    others.retain(|other| exported.files.iter().all(|(name, _)| name != other));
    if let [first, ..] = &others[..] {
        let message = format!(
            "the folder also holds {} of tables, such as {first}",
            counted(others.len(), "older file")
        );
        let help = "delete them before it serves as tables/, or their rows will count twice";
        tell(&[Problem::new(Code::DuplicateKey, message)
            .file(output.display())
            .help(help)
            .warning()]);
    }
    let rest = match exported.rows_in_sql {
        0 => String::new(),
        rows => format!("; rest.sql has {} that a sheet cannot hold exactly", counted(rows, "row")),
    };
    Ok(say(format_args!(
        "wrote {} into {}{rest}",
        counted(exported.files.len(), "file"),
        output.display()
    ))?)
}
