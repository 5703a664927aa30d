//! The engine's own migrations, which bring packs and saves from one format to the next.

use crate::SchemaFile;

/// What the engine knows of files.
#[derive(Clone, Debug, Default)]
pub struct Formats {
    /// Its tables today.
    pub schema: Vec<SchemaFile>,
    /// In the order of their formats.
    pub steps: Vec<FormatStep>,
}

/// A new table, or a new column with a default, needs no SQL.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FormatStep {
    /// The format that it leads to.
    pub format: u32,
    /// It runs on a copy of a pack.
    pub pack_sql: String,
    /// It runs on a save's rows as a game's migration does, and before any of those.
    pub save_sql: String,
}

/// Those that a file of this format has yet to go through.
pub(crate) fn steps_after(steps: &[FormatStep], format: u32) -> &[FormatStep] {
    &steps[steps.partition_point(|it| it.format <= format)..]
}
