//! `loadpath study`, and how every command ends when it is cut short.

use std::{fs, process::Stdio};

use crate::*;

const BANK: &str = r#"(
    name: "Will the <bank> stand?", seed: 1, samples: 2000, failure: Below(1.0), sobol: true,
    model: Formula("tan(phi * 0.0174533) / tan(30 * 0.0174533)"),
    inputs: [
        (name: "phi", distribution: Normal(mean: 33.0, std_dev: 3.0)),
        (name: "=beta", distribution: Uniform(min: 29.0, max: 31.0)),
    ],
)"#;
const SLOPE: &str = r#"(name: "Dune", size: 64, resolution: 65, terrain: Slope(material: "sand", angle: 30, height: 12, soil_depth: 1))"#;

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_formula_study_gives_its_figures_samples_and_plots_alike_on_any_thread_count() {
    let folder = folder_with(&[("bank.ron", BANK)]);
    let (here, read) = (folder.path(), |name: &str| fs::read(folder.path().join(name)).unwrap());
    let result = json(here, "study bank.ron --samples 1000 --seed 7 --threads 1 --csv a.csv --plot a.svg");
    assert_near(&result["failure_probability"], 0.1587, 0.003);
    assert_near(&result["inputs"][0]["sobol_first"], 1.0, 0.01);
    assert_near(&result["inputs"][1]["sobol_total"], 0.0, 0.01);
    assert_eq!(result, json(here, "study bank.ron --samples 1000 --seed 7 --threads 3 --csv b.csv --plot b.png"));
    assert!(read("a.csv") == read("b.csv") && read("b.png").starts_with(b"\x89PNG"));
    let (table, plot) = (String::from_utf8(read("a.csv")).unwrap(), String::from_utf8(read("a.svg")).unwrap());
    assert!(table.starts_with("sample,phi,'=beta,output,failed,status") && table.lines().count() == 1001);
    assert!(plot.contains("Will the &lt;bank&gt; stand?"));
}

#[test]
fn a_faulty_study_is_named_before_anything_is_written() {
    for (right, wrong, flags, expected) in [
        ("tan(phi", "tan(phii", "", "Did you mean `phi`"),
        ("std_dev: 3.0", "std_dev: -3.0", "", "input `phi`: the deviation"),
        ("min: 29.0", "min: 39.0", "", "inverted"),
        ("/ tan(", "/ / tan(", "", "formula"),
        ("sobol: true", r#"sobol: true, correlations: [(between: ("phi", "=beta"), rank: 0.5)]"#, "", "correlated"),
        ("", "", "--samples 999999999999", "10000000"),
        ("", "", "--plot plot.gif", ".svg or .png"),
        ("", "", "--plot bank.ron", "written over"),
        ("", "", "--map map.asc", "Hazard"),
    ] {
        let folder = folder_with(&[("bank.ron", &BANK.replacen(right, wrong, 1))]);
        assert_refused(&mut loadpath(folder.path(), &format!("study bank.ron --csv all.csv {flags}")), expected);
        assert!(!folder.path().join("all.csv").exists());
    }
}

#[test]
fn a_hazard_map_is_written_as_a_grid_and_filed_in_a_save() {
    let folder = folder_with(&[("dune.ron", SLOPE)]);
    let here = folder.path();
    let result = json(here, "study --world dune.ron --hazard --samples 50 --map chance.asc --save kept");
    // With cells of 1 m², the chances add up to the mean area that fails.
    let chances = grid(&here.join("chance.asc"));
    assert_near(&result["mean"], chances.iter().sum(), 1e-6);
    assert!(chances.len() == 65 * 65 && chances[22 * 65 + 32] > 0.5 && chances[50 * 65 + 32] == 0.0);
    assert_eq!(json(here, "report kept")["studies"][0]["mean"], result["mean"]);
    assert_eq!(json(here, "audit kept --replay")[0]["intact"], true);

    json(here, "study --world kept --slope 0,-10 --samples 50 --sample 3 --save third");
    assert_eq!(json(here, "report third")["world"]["name"], "Dune, sample 3");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_study_cleanly_and_the_same_command_resumes_it() {
    let study = r#"(name: "Dunes", samples: 24, model: Hazard(world: "dune.ron", seconds: 1),
        inputs: [(name: "terrain.Slope.angle", distribution: Uniform(min: 30, max: 35))])"#;
    let folder = folder_with(&[("dune.ron", SLOPE), ("study.ron", study)]);
    let command = |flags: &str| {
        let mut command = loadpath(folder.path(), &format!("study study.ron --json {flags}"));
        command.env("HOME", folder.path()).env("XDG_DATA_HOME", folder.path().join("Library/Application Support"));
        command
    };
    let logs = || fs::read_dir(folder.path().join("Library/Application Support/loadpath/unfinished-studies"));
    let mut child = command("--threads 1 --map a.asc").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !logs().into_iter().flatten().flatten().any(|log| log.metadata().is_ok_and(|about| about.len() > 0)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let stopped = child.wait_with_output().unwrap();
    assert!(stopped.status.code() == Some(130) && stopped.stdout.is_empty() && !folder.path().join("a.asc").exists());

    let (resumed, afresh) = (command("--map a.asc").output().unwrap(), command("--map b.asc").output().unwrap());
    let said_resuming = |said: &[u8]| String::from_utf8_lossy(said).contains("Resuming");
    assert!(said_resuming(&resumed.stderr) && !said_resuming(&afresh.stderr) && logs().unwrap().count() == 0);
    assert!(resumed.status.success() && resumed.stdout == afresh.stdout);
    assert_eq!(grid(&folder.path().join("a.asc")), grid(&folder.path().join("b.asc")));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder_with(&[]);
    for arguments in ["--help", "completions zsh", "study bank", "run flat --seconds 0.1 --json", "calc planet"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = loadpath(folder.path(), arguments);
        assert!(command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success(), "{arguments}");
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = json(Path::new("."), &format!("completions {shell}"))["script"].to_string();
        assert!(script.contains("tubesort") && script.contains("after-ticks"), "{shell}");
    }
}
