//! Opens the files that hold rows, and gives each sheet as cells. Nothing here knows a schema.

mod archive;
mod convert;
mod database;
mod grid;
mod ods;
mod records;
mod stored;
mod xls;
mod xlsx;

pub use grid::Merge;
pub use records::Records;

use crate::ImportSettings;
use crate::memo::Print;
use crate::text::decode;
use grid::Grid;
use rowcast_store::Declared;
use rowcast_tables::{Cell, Code, Problem};
use std::borrow::Cow;
use std::sync::Arc;

/// The kinds of file that hold sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Delimited,
    Workbook,
    Database,
}

impl Form {
    pub fn of_extension(extension: &str) -> Option<Form> {
        match extension {
            "csv" | "tsv" | "txt" => Some(Form::Delimited),
            "xlsx" | "xlsm" | "xls" | "ods" => Some(Form::Workbook),
            "sqlite" | "sqlite3" | "db" | "db3" => Some(Form::Database),
            _ => None,
        }
    }
}

/// A cell as its file has it.
#[derive(Clone, Debug, PartialEq)]
pub enum Raw<'a> {
    /// As someone typed it.
    Text(Cow<'a, str>),
    Number(f64),
    Truth(bool),
    /// In the spelling of [`rowcast_tables::is_date`].
    Date(&'a str),
    /// Such as `#REF!`.
    Error(&'a str),
    /// A formula that was never worked out.
    NoResult,
    /// A formula in an XLS file that holds 0, which LibreOffice also stores in place of text.
    ZeroOrText,
    /// From SQLite, where NULL is not empty text and spaces are meant.
    Exact(Cell<'a>),
}

impl Raw<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(self, Raw::Text(text) if text.trim().is_empty())
    }

    /// Much as a spreadsheet shows it.
    pub fn shown(&self) -> Cow<'_, str> {
        match self {
            Raw::Text(text) => Cow::Borrowed(text),
            Raw::Date(text) | Raw::Error(text) | Raw::Exact(Cell::Text(text)) => (*text).into(),
            Raw::Number(number) => Cell::Real(*number).to_string().into(),
            Raw::Truth(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
            Raw::NoResult => "=".into(),
            Raw::ZeroOrText => "0".into(),
            Raw::Exact(cell) => cell.to_string().into(),
        }
    }
}

/// The cells of a row that hold anything, each with its position.
pub type Row<'a> = Vec<(usize, Raw<'a>)>;

/// A delimited file, a sheet of a workbook, or a table of a database.
#[derive(Clone)]
pub struct Sheet {
    pub form: Form,
    /// None for a delimited file.
    pub name: Option<String>,
    /// The same for sheets with the same cells.
    pub print: Print,
    /// For a sheet of an XLSX workbook: its part, and a print of all that decides its cells.
    stored_as: Option<(Arc<stored::Part>, Print)>,
    /// What a database says of its table.
    pub declared: Option<Declared>,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Delimited(String),
    Grid(Arc<Grid>),
}

/// One way through a sheet's rows.
#[derive(Clone)]
pub enum Rows<'a> {
    Delimited(Records<'a>),
    /// With the number of cells that have been read.
    Grid(&'a Grid, usize),
}

impl<'a> Rows<'a> {
    /// Reads the next row, and gives its number.
    #[inline]
    pub fn next(&mut self, cells: &mut Row<'a>) -> Result<Option<u32>, Problem> {
        match self {
            Rows::Delimited(records) => Ok(records.next(cells)?.then_some(records.row)),
            Rows::Grid(grid, read) => Ok(grid.row(read, cells)),
        }
    }

    /// How many cells the last record had, empty ones included. A grid's rows have no width.
    pub fn width(&self) -> Option<usize> {
        match self {
            Rows::Delimited(records) => Some(records.width),
            Rows::Grid(..) => None,
        }
    }

    pub fn delimiter(&self) -> Option<u8> {
        match self {
            Rows::Delimited(records) => Some(records.delimiter),
            Rows::Grid(..) => None,
        }
    }
}

impl Sheet {
    pub fn delimited(bytes: Vec<u8>, settings: ImportSettings) -> Result<Sheet, Problem> {
        if archive::is_zip(&bytes) || xls::is_compound(&bytes) {
            return Err(Problem::new(
                Code::Sheet,
                "the file is a workbook, and not delimited text",
            )
            .help("end its name in .xlsx, .xls or .ods"));
        }
        let text = decode(bytes, settings.encoding)?;
        let print = Print::of(&text);
        Ok(Sheet {
            form: Form::Delimited,
            name: None,
            print,
            stored_as: None,
            declared: None,
            cells: Cells::Delimited(text),
        })
    }

    fn of_grid(form: Form, name: String, mut grid: Grid) -> Sheet {
        let print = grid.finish();
        Sheet {
            form,
            name: Some(name),
            print,
            stored_as: None,
            declared: None,
            cells: Cells::Grid(Arc::new(grid)),
        }
    }

    /// Its rows, read in each way that they could be meant.
    pub fn readings(&self) -> Vec<Rows<'_>> {
        match &self.cells {
            Cells::Delimited(text) => {
                Records::candidates(text).into_iter().map(Rows::Delimited).collect()
            }
            Cells::Grid(grid) => vec![Rows::Grid(grid, 0)],
        }
    }

    /// All of a delimited file; of any other sheet, none.
    pub fn text(&self) -> &str {
        match &self.cells {
            Cells::Delimited(text) => text,
            Cells::Grid(_) => "",
        }
    }

    /// In the order of their first rows.
    pub fn merges(&self) -> &[Merge] {
        match &self.cells {
            Cells::Delimited(_) => &[],
            Cells::Grid(grid) => &grid.merges,
        }
    }

    pub fn is_blank(&self) -> bool {
        match &self.cells {
            Cells::Delimited(text) => text.trim().is_empty(),
            Cells::Grid(grid) => grid.is_empty(),
        }
    }

    /// Whether it has a row under its first.
    pub fn has_body(&self) -> bool {
        let (mut readings, mut cells) = (self.readings(), Row::new());
        (0..2).all(|_| readings[0].next(&mut cells) != Ok(None))
    }

    /// Says that a problem is in this sheet of the file at `path`.
    pub fn place(&self, problem: Problem, path: &str) -> Problem {
        let mut problem = problem.file(path);
        if self.form == Form::Database {
            // A database's table has no lettered columns, and its header is no row.
            (problem.place.cell, problem.place.row) =
                (None, problem.place.row.filter(|&row| row > 0));
            problem.place.table = self.name.clone();
            return problem;
        }
        problem.sheet(self.name.as_deref())
    }
}

/// The sheets of a file, less notes and blank ones. `companion` reads the file whose name is this
/// one's with more at its end, and `earlier` are the sheets that it had before it changed.
pub fn open(
    form: Form,
    bytes: Vec<u8>,
    settings: ImportSettings,
    companion: impl Fn(&str) -> Option<Vec<u8>>,
    earlier: &[Arc<Sheet>],
) -> Result<Vec<Arc<Sheet>>, Problem> {
    let mut sheets = match form {
        Form::Delimited => vec![Arc::new(Sheet::delimited(bytes, settings)?)],
        Form::Database => database::read(&bytes, companion)?,
        Form::Workbook => convert::contained(|| workbook(&bytes, earlier))?,
    };
    sheets.retain(|sheet| !matches!(&sheet.cells, Cells::Grid(grid) if grid.is_empty()));
    Ok(sheets)
}

/// Goes by the bytes, since programs that export often give the wrong extension.
fn workbook(bytes: &[u8], earlier: &[Arc<Sheet>]) -> Result<Vec<Arc<Sheet>>, Problem> {
    if xls::is_compound(bytes) {
        return xls::read(bytes);
    }
    if !archive::is_zip(bytes) {
        let what =
            if bytes.is_empty() { "is empty" } else { "is not a workbook, whatever its name says" };
        return Err(Problem::new(Code::Workbook, format!("the file {what}"))
            .help("open it in a spreadsheet program, and save it as XLSX or ODS"));
    }
    let mut archive = archive::Archive::open(bytes)?;
    match archive.has("content.xml") {
        true => ods::read(&mut archive),
        false => xlsx::read(bytes, &mut archive, earlier),
    }
}

fn is_note(name: &str) -> bool {
    name.trim_start().starts_with('#')
}

fn damaged(why: impl std::fmt::Display) -> Problem {
    let why: String = why.to_string().chars().take(200).collect();
    Problem::new(Code::Workbook, format!("the workbook is damaged or half written: {why}"))
        .help("save it again from a spreadsheet program")
}

fn protected() -> Problem {
    Problem::new(Code::Workbook, "the workbook is protected by a password")
        .help("save it without one")
}
