//! Holds the modules to one direction, by reading their source.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The layers, from the bottom: the modules that `lib.rs` introduces with a comment, in its order.
fn layers() -> Vec<&'static str> {
    let lines: Vec<_> = include_str!("../lib.rs").lines().collect();
    let module = |line: &'static str| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';');
    lines.windows(2).filter(|pair| pair[0].starts_with("// ")).filter_map(|pair| module(pair[1])).collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The first name of each path that follows `root`, with braces opened. Comments and tests are left out.
fn names_after(root: &str, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().map(|line| line.split("//").next().unwrap()).collect();
    let first_name = |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let Some(list) = rest.strip_prefix('{') else {
            names.push(first_name(rest));
            continue;
        };
        names.push(first_name(list));
        let mut depth = 0;
        for (at, character) in list.char_indices() {
            match character {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 => names.push(first_name(&list[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

#[test]
fn paths_are_read_through_braces_and_not_from_comments() {
    let source = "use crate::{\n  a::{x, y},\n  b,\n};\n// crate::no\nfn f() { crate::c::g(1, z) }";
    assert_eq!(names_after("crate::", source), ["a", "b", "c"]);
}

#[test]
fn each_layer_names_only_those_beneath_it() {
    let (layers, source) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    for entry in fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let name = entry.file_name().unwrap().to_str().unwrap();
        assert!(layers.contains(&name) || name == "tests", "lib.rs does not list {name} as a layer");
    }
    for (height, layer) in layers.iter().enumerate() {
        for file in files_under(&source.join(layer)) {
            for name in names_after("crate::", &fs::read_to_string(&file).unwrap()) {
                assert!(layers[..=height].contains(&name.as_str()), "{} names crate::{name}", file.display());
            }
        }
    }
}
