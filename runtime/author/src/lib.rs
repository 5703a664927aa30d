//! From a game's folder to checked content and its pack: the manifest, sheets, SQL, checks and
//! media importers, and the patches and mods that lie over it. Also the ways back: `explain`,
//! `export`, `unpack`, drafting a schema for sheets that have none, and an editor's changes to the sources.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod bakes;
mod budget;
mod build;
mod checks;
mod desk;
mod draft;
mod edits;
mod explain;
mod export;
mod files;
mod finishing;
mod folder;
mod import;
mod infer;
mod layers;
mod layout;
mod ledger;
mod limits;
mod manifest;
mod media;
mod memo;
mod migrations;
pub mod navigation;
mod order;
mod overrides;
mod parallel;
mod patterns;
mod references;
mod report;
mod rules;
mod scripts;
mod sheet;
mod shelf;
mod source;
mod sql;
mod steps;
mod tables;
mod text;
mod unpack;
mod unused;
mod watch;

pub use budget::over_budget;
pub use build::{Builder, Built, Engine, load_pack};
pub use desk::{Choice, Clash, Desk, Done, Edit, Landing, Listing, Owed, RowName, Rule, Tone};
pub use encoding_rs::Encoding;
pub use explain::{Explanation, Referrers, Setter};
pub use export::{Exported, Format};
pub use folder::SOURCES;
pub use import::{LooseModel, import_loose};
pub use infer::{Drafted, draft_game};
pub use layers::{layer_of, mods_beside, named as name_layers};
pub use manifest::manifest_for;
pub use sheet::read_loose;
pub use shelf::sources_in;
pub use tables::Tables;
pub use text::{ImportSettings, encoding_named};
pub use watch::Watch;

use folder::Folder;
use import::Importer;

/// Is told of each step of a build as it starts. A step whose result is known already is not taken.
pub type Progress<'a> = &'a dyn Fn(std::fmt::Arguments<'_>);
