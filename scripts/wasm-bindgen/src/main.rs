//! The part of the `wasm-bindgen` command that wasm-pack calls, on the same library and with the same
//! output. The published command also holds a test runner with an HTTP server, and takes several times
//! as long to compile.

use std::error::Error;
use std::path::PathBuf;

use lexopt::prelude::*;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen.omit_default_module_path(false);
    let mut out_dir: Option<PathBuf> = None;
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Long("version") => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            Long("target") => _ = bindgen.web(parser.value()? == "web")?,
            Long("typescript") => _ = bindgen.typescript(true),
            Long("out-name") => _ = bindgen.out_name(&parser.value()?.string()?),
            Long("out-dir") => out_dir = Some(parser.value()?.into()),
            Value(input) => _ = bindgen.input_path(input),
            _ => return Err(arg.unexpected().into()),
        }
    }
    Ok(bindgen.generate(out_dir.ok_or("--out-dir is needed")?)?)
}
