//! `include_dir!` cannot tell Cargo what it embeds, so this does.

fn main() {
    println!("cargo::rerun-if-changed=schema");
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=content/starter");
}
