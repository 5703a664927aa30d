//! Writes a workbook to work in: a sheet for each table, with notes and drop-downs from the schema.

use super::spelling::{Speller, sheet_name};
use super::{Format, Table};
use crate::sheet::number::ROUNDED;
use crate::source::Raw;
use rowcast_tables::{
    Catalogue, Code, Column, Group, Kind, Problem, TableSchema, Type, column_letters,
};
use rust_xlsxwriter::{
    Color, DataValidation, DataValidationErrorStyle, DocProperties, ExcelDateTime, Format as Style,
    FormatAlign, Formula, Note, Workbook, Worksheet, XlsxError,
};

/// Under the header.
pub const MOST_ROWS: usize = 1_048_575;
/// The built-in number format that keeps what is typed as it is.
const TEXT: u8 = 49;
/// The hidden sheet that has a column for each list of choices.
const CHOICES: &str = "#choices";

/// A group's colour: strong for its tabs and its keys' headers, and pale for the other headers.
fn colours(group: Group) -> [Color; 2] {
    match group {
        Group::Media => [0xB4_5309, 0xFD_EBD3],
        Group::Db => [0x1D_4ED8, 0xDB_E7FE],
        _ => [0x15_803D, 0xDC_F5E3],
    }
    .map(Color::RGB)
}

pub fn workbook(catalogue: &Catalogue, tables: &[Table<'_>]) -> Result<Vec<u8>, Problem> {
    let write = || {
        let (mut book, mut choices) = (Workbook::new(), Choices::default());
        // The same tables give the same bytes.
        book.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        let with_sheets: Vec<_> = tables.iter().filter(|it| it.in_sheet.is_some()).collect();
        for table in &with_sheets {
            let mut sheet = Worksheet::new();
            fill(&mut sheet, table)?;
            for (at, column) in (0..).zip(table.draft.schema.written_columns()) {
                dress(&mut sheet, catalogue, &table.draft.schema, at)?;
                let offered =
                    referred_range(catalogue, &table.draft.schema, at.into(), &with_sheets);
                if let Some(list) = choices.drop_down(column, offered)? {
                    sheet.add_data_validation(1, at, MOST_ROWS as u32, at, &list)?;
                }
            }
            book.push_worksheet(sheet);
        }
        choices.sheet.set_name(CHOICES)?.set_hidden(true);
        book.push_worksheet(choices.sheet);
        book.save_to_buffer()
    };
    write().map_err(|error| {
        Problem::new(Code::Workbook, format!("cannot write the workbook: {error}"))
    })
}

fn is_text(column: &Column) -> bool {
    matches!(column.ty, Type::Text | Type::Blob)
}

fn fill(sheet: &mut Worksheet, table: &Table<'_>) -> Result<(), XlsxError> {
    const WIDEST: usize = 50;
    let (schema, text) = (&table.draft.schema, Style::new().set_num_format_index(TEXT));
    // General shows a long whole number as 9.45E+12.
    let whole = Style::new().set_num_format("0");
    let columns = schema.written_columns();
    let mut widths: Vec<_> = columns.iter().map(|it| it.name.chars().count() + 3).collect();
    sheet.set_name(sheet_name(schema))?.set_tab_color(colours(schema.group)[0]);
    sheet.set_freeze_panes(1, (schema.key() == [0]).into())?;
    let speller = Speller::new(schema, Format::Xlsx);
    let rows = table.in_sheet.iter().flatten().filter_map(|&row| speller.row(table.draft, row));
    for (row, cells) in (1..).zip(rows) {
        for ((at, cell), width) in (0..).zip(&cells).zip(&mut widths) {
            *width = cell.shown().chars().take(WIDEST).count().max(*width);
            match *cell {
                Raw::Number(number)
                    if number.abs() >= 1e11 && number.abs() < ROUNDED && number.fract() == 0.0 =>
                {
                    sheet.write_number_with_format(row, at, number, &whole)?
                }
                Raw::Number(number) => sheet.write_number(row, at, number)?,
                Raw::Truth(truth) => sheet.write_boolean(row, at, truth)?,
                _ => sheet.write_string_with_format(row, at, cell.shown(), &text)?,
            };
        }
    }
    for ((at, column), width) in (0..).zip(columns).zip(widths) {
        sheet.set_column_width(at, (width.max(8) + 2) as f64)?;
        if is_text(column) {
            sheet.set_column_format(at, &text)?;
        }
    }
    let count = table.in_sheet.as_ref().map_or(0, Vec::len);
    sheet.autofilter(0, 0, count as u32, columns.len() as u16 - 1).map(drop)
}

/// Writes a column's header, with its note.
fn dress(
    sheet: &mut Worksheet,
    catalogue: &Catalogue,
    table: &TableSchema,
    at: u16,
) -> Result<(), XlsxError> {
    let (column, [strong, pale]) = (&table.columns[usize::from(at)], colours(table.group));
    let is_key = table.key().contains(&at.into()) && !table.keyless;
    let style = Style::new().set_bold().set_num_format_index(TEXT).set_align(FormatAlign::Left);
    let style = if is_key {
        style.set_background_color(strong).set_font_color(Color::White)
    } else {
        style.set_background_color(pale)
    };
    sheet.write_string_with_format(0, at, &column.name, &style)?;

    let empty = match column.default_in_words() {
        _ if column.is_required() => "It must be filled.".into(),
        None => "It may be left empty.".into(),
        Some(default) => format!("Empty means {default}."),
    };
    let about = if at == 0 && !table.comment.is_empty() {
        format!("\n\nThe table: {}", table.comment)
    } else {
        String::new()
    };
    let holds = catalogue.holds(table, at.into(), str::to_string, str::to_string);
    let holds = if holds.len() > 300 { "a word from the drop-down".into() } else { holds };
    let text = format!("{}\nHolds {holds}.\n{empty}{about}", column.comment);
    let text: String =
        text.trim_start().chars().filter(|&c| c == '\n' || !c.is_control()).take(4000).collect();
    let lines: usize = text.lines().map(|line| 1 + line.chars().count() / 48).sum();
    let note = Note::new(text)
        .set_author("Rowcast")
        .add_author_prefix(false)
        .set_width(340)
        .set_height(20 + 16 * lines as u32);
    sheet.insert_note(0, at, &note).map(drop)
}

/// The cells that hold the keys that a column may name.
fn referred_range(
    catalogue: &Catalogue,
    table: &TableSchema,
    column: usize,
    sheets: &[&Table<'_>],
) -> Option<String> {
    let references = table.references.iter().filter(|it| it.columns.contains(&column));
    let reference = references.min_by_key(|it| it.columns.len())?;
    let target = &catalogue[reference.target];
    sheets.iter().find(|it| it.draft.schema.name == target.name)?;
    let part = reference.columns.iter().position(|&it| it == column)?;
    let letters = column_letters(target.uniques[reference.unique][part] as u32);
    Some(format!("'{}'!${letters}$2:${letters}${}", sheet_name(target), MOST_ROWS + 1))
}

#[derive(Default)]
struct Choices {
    sheet: Worksheet,
    columns: u16,
}

impl Choices {
    fn drop_down(
        &mut self,
        column: &Column,
        keys: Option<String>,
    ) -> Result<Option<DataValidation>, XlsxError> {
        let list = |range: String| DataValidation::new().allow_list_formula(Formula::new(range));
        if let Some(keys) = keys {
            // The row may be in another file, or still to be written.
            let asks = list(keys).set_error_style(DataValidationErrorStyle::Warning);
            return asks
                .set_error_message("No row in this workbook has that key. Keep it?")
                .map(Some);
        }
        let (at, sheet) = (self.columns, &mut self.sheet);
        let count = match &column.kind {
            Kind::Flag => sheet.write_column(0, at, [true, false]).map(|_| 2)?,
            Kind::Choice(choices) => {
                for (row, choice) in (0..).zip(choices) {
                    match choice.cell().as_number() {
                        Some(number) => sheet.write_number(row, at, number)?,
                        None => sheet.write_string(row, at, choice.to_string())?,
                    };
                }
                choices.len()
            }
            _ => return Ok(None),
        };
        self.columns += 1;
        let letters = column_letters(at.into());
        Ok(Some(list(format!("'{CHOICES}'!${letters}$1:${letters}${count}"))))
    }
}
