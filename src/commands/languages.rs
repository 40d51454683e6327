use loadpath_core::input::Invalid;
use loadpath_language::{Listing, Shelf};
use serde_json::json;

use crate::output::{self, Output};

/// List the languages of the window, or begin a new one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath languages --add it")]
pub struct Args {
    /// Make the folder of the language with this tag, with the files to translate in it
    #[arg(long, value_name = "TAG")]
    add: Option<String>,
}

fn shelf() -> Shelf {
    Shelf::with_folder(loadpath_diagnostics::data_folder().map(|folder| folder.join("languages")))
}

/// The system's, if none is named.
pub fn speak(tag: Option<&str>) -> Result<(), Invalid> {
    let shelf = shelf();
    let (language, _) = shelf.open(&tag.map_or_else(|| shelf.tag_for_system(), String::from))?;
    loadpath_language::speak(language);
    Ok(())
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    if let Some(tag) = &args.add {
        output.show(json!({ "path": shelf().begin(tag)?.display().to_string() }));
        return Ok(());
    }
    let listed = shelf().list();
    if output.json {
        let entry = |Listing { tag, name, credit, missing, faults, .. }: &Listing| {
            let faults: Vec<&str> = faults.iter().map(|fault| fault.0.as_str()).collect();
            json!({ "tag": tag, "name": name, "credit": credit, "missing": missing, "faults": faults })
        };
        output::print(format_args!("{:#}", listed.iter().map(entry).collect::<serde_json::Value>()));
    } else {
        let row = |own: &Listing| vec![own.tag.clone(), own.name.clone(), own.missing.to_string(), own.credit.clone()];
        let heading = ["tag", "name", "missing", "credit"].map(String::from).to_vec();
        output::table(&[heading].into_iter().chain(listed.iter().map(row)).collect::<Vec<_>>());
        listed.iter().flat_map(|listing| &listing.faults).for_each(output::note);
    }
    Ok(())
}
