//! `query`: prints the rows of one statement as they come.

use crate::arguments::Query;
use crate::output::{cell_to_json, finished};
use crate::saving::{self, Loss};
use rowcast::{Cell, Code, Problem, Problems, internal};
use serde_json::{Map, Value};
use std::io::{self, BufWriter, Write};

pub fn query(arguments: &Query) -> Result<(), Problems> {
    let opened = arguments.layers.open(&arguments.game)?;
    let saved = arguments.save.as_ref().map(|it| saving::load(&opened.game, it, Loss::Shown));
    let saved = saved.transpose()?.map(|it| it.0.info.snapshot());
    let catalogue = internal::content(&opened.game).catalogue().clone();
    let mut pack = opened.into_pack()?;
    let mut printer = match arguments.json {
        true => Printer::Json { out: BufWriter::new(io::stdout()), rows: 0 },
        false => Printer::Csv(Box::new(csv::Writer::from_writer(io::stdout()))),
    };
    let mut written = Ok(());
    let result = pack.query(&catalogue, saved.as_ref(), &arguments.sql, |names, cells| {
        written = printer.print(names, cells);
        if written.is_ok() { Ok(()) } else { Err(Problem::new(Code::Io, "the output has closed")) }
    });
    if written.is_ok() {
        result?;
    }
    Ok(finished(written.and_then(|()| printer.end()))?)
}

enum Printer {
    Csv(Box<csv::Writer<io::Stdout>>),
    Json { out: BufWriter<io::Stdout>, rows: usize },
}

impl Printer {
    /// Prints the header if there are no cells.
    fn print(&mut self, names: &[String], cells: Option<&[Cell<'_>]>) -> io::Result<()> {
        match (self, cells) {
            (Printer::Csv(out), None) => out.write_record(names).map_err(cause),
            (Printer::Csv(out), Some(cells)) => {
                out.write_record(cells.iter().map(Cell::to_string)).map_err(cause)
            }
            (Printer::Json { out, .. }, None) => write!(out, "["),
            (Printer::Json { out, rows }, Some(cells)) => {
                *rows += 1;
                write!(out, "{}\n  {}", if *rows > 1 { "," } else { "" }, object(names, cells))
            }
        }
    }

    fn end(self) -> io::Result<()> {
        match self {
            Printer::Csv(mut out) => out.flush(),
            Printer::Json { mut out, rows } => {
                writeln!(out, "{}]", if rows > 0 { "\n" } else { "" }).and(out.flush())
            }
        }
    }
}

fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => error.into(),
    }
}

/// A name that repeats, as after a join, gets a number, so that no value is lost.
fn object(names: &[String], cells: &[Cell<'_>]) -> Value {
    let mut object = Map::new();
    for (name, &cell) in names.iter().zip(cells) {
        let mut candidates =
            std::iter::once(name.clone()).chain((1..).map(|number| format!("{name}:{number}")));
        let value = cell_to_json(cell);
        object
            .insert(candidates.find(|name| !object.contains_key(name)).unwrap_or_default(), value);
    }
    object.into()
}
