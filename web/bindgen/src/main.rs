//! Does what `wasm-bindgen --target web` does. That command takes minutes to compile, and has to be
//! installed in just the version that the engine uses.

use std::error::Error;

use walrus::Module;
use wasm_bindgen_cli_support::Bindgen;

/// How `encoding_rs` names its tables for Chinese, Japanese and Korean.
const EAST_ASIAN: [&str; 8] =
    ["IBM_", "BIG5_", "GBK_", "GB2312_", "GB18030_", "JIS02", "CP949_", "KSX1001_"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [path, folder] = arguments.as_slice() else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut module = Module::from_file(path)?;
    drop_unread_tables(&mut module);
    Bindgen::new()
        .input_bytes("engine", module.emit_wasm())
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}

/// The reader decodes only UTF-8, UTF-16 and Windows-1252. The linker cannot know that, and keeps
/// tables for other encodings that would be a fifth of the download.
fn drop_unread_tables(module: &mut Module) {
    let is_unread = |name: &str| {
        name.contains("encoding_rs") && EAST_ASIAN.iter().any(|table| name.contains(table))
    };
    for segment in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(segment);
        if data.name.as_deref().is_some_and(is_unread) {
            data.value.clear();
        }
    }
}
