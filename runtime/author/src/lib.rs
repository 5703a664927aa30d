//! From a game's folder to a checked pack: the manifest, sheets, checks, and media importers.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod build;
mod checks;
mod draft;
mod folder;
mod import;
mod manifest;
mod media;
mod report;
mod rules;
mod sheet;
mod sources;
mod text;

pub use build::{Built, Engine, build};

pub use import::{LooseModel, import_loose};
pub use sheet::read_loose;

use folder::Folder;
use import::Importer;
use text::ImportSettings;
