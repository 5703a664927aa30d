//! End-to-end tests, through the `rowcast` program and the library.

mod authoring;
#[cfg(all(feature = "cluster", target_os = "linux"))]
mod cluster;
mod commands;
mod determinism;
mod editing;
mod errors;
mod fixture;
mod formats;
mod frames;
mod information;
mod interface;
mod kiosk;
mod library;
mod manual;
mod models;
mod navigation;
mod online;
mod outside;
mod packs;
mod patches;
mod pictures;
mod play;
mod profiler;
mod rigs;
mod samples;
mod saves;
mod schema;
#[cfg(target_os = "linux")]
mod shipping;
mod sound;
mod walking;
#[cfg(target_os = "linux")]
mod window;
