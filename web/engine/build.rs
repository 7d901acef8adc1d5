//! Gives each table a data segment of its own, so that `bindgen` can drop those that are never read.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=--no-merge-data-segments");
    }
}
