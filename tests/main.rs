//! End-to-end tests, through the `rowcast` program and the library.

mod authoring;
mod commands;
mod determinism;
mod errors;
mod fixture;
mod formats;
mod frames;
mod information;
mod interface;
mod library;
mod manual;
mod models;
mod navigation;
mod outside;
mod packs;
mod patches;
mod pictures;
mod play;
mod saves;
mod schema;
mod sound;
mod walking;
#[cfg(target_os = "linux")]
mod window;
