//! Saves on disks that fail, and saves that are handed in.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use crate::*;

const SMALL: &str = "run flat --resolution 65 --seconds 1";

#[test]
fn an_exported_world_is_audited_run_and_imported_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let saved = json(here, &format!("{SMALL} --save 堤防"));
    json(here, "export 堤防 --out work.loadpath");
    assert_eq!(json(here, "audit work.loadpath --replay")[0]["replay_matches"], true);
    assert_eq!(json(here, "run work.loadpath --seconds 1")["tick"], 240);
    json(here, "import work.loadpath --out copy");
    assert_eq!(json(here, "report copy"), saved);
    assert_refused(&mut loadpath(here, "import work.loadpath --out copy"), "a save there already");

    fs::write(here.join("essay.txt"), "mine").unwrap();
    assert_refused(&mut loadpath(here, "export copy --out essay.txt"), "something other than");
    let whole = fs::read(here.join("work.loadpath")).unwrap();
    fs::write(here.join("cut.loadpath"), &whole[..whole.len() / 2]).unwrap();
    assert_refused(&mut loadpath(here, "import cut.loadpath --out other"), "cut short");
    assert!(!here.join("other").exists());
}

#[test]
fn one_bad_save_does_not_stop_a_classs_audit_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    json(here, &format!("{SMALL} --save =SUM(A1)"));
    let output = loadpath(here, "audit missing =SUM(A1) --csv class.csv --json").output().unwrap();
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &rows[0]["intact"], &rows[1]["intact"]), (Some(1), &false.into(), &true.into()));
    assert!(fs::read_to_string(here.join("class.csv")).unwrap().contains("\"'=SUM(A1)\""));
}

#[test]
fn the_record_is_logged_at_the_start_and_every_ten_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let output = loadpath(folder.path(), "run flat --resolution 65 --seconds 25 --log run.log").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(["At 0 s", "At 10 s", "At 20 s"].iter().all(|line| said.contains(line)), "{said}");
    assert_eq!(fs::read_to_string(folder.path().join("run.log")).unwrap().matches("certified: false").count(), 3);
}

/// Saves a second time through a shell line that makes writing fail, and checks that the first save is unharmed.
#[cfg(target_os = "linux")]
fn assert_survives(before: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &format!("{SMALL} --save world"));
    let line = format!("{before} \"$0\" run world --seconds 1 --save world --log /dev/null");
    assert_refused(Command::new("sh").current_dir(&folder).args(["-c", &line, env!("CARGO_BIN_EXE_loadpath")]), cause);
    Command::new("chmod").current_dir(&folder).args(["u+w", "world"]).status().unwrap();
    assert_eq!(json(folder.path(), "audit world --replay")[0]["intact"], true);
    assert_eq!(json(folder.path(), "report world")["tick"], 120);
    assert_eq!(fs::read_dir(folder.path().join("world")).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_with_no_room_leaves_the_old_save_whole() {
    assert_survives("trap '' XFSZ; ulimit -f 1;", "File too large");
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_folder_leaves_the_old_save_whole() {
    // Root may write anywhere until it gives that up.
    let plain_user = "$([ $(id -u) = 0 ] && echo setpriv --inh-caps=-all --bounding-set=-all)";
    assert_survives(&format!("chmod a-w world; {plain_user}"), "Permission denied");
}

#[test]
fn a_run_holds_its_save_from_start_to_end() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    json(here, &format!("{SMALL} --save world"));
    let mut long = loadpath(here, "run world --seconds 100000 --save world").stderr(Stdio::piped()).spawn().unwrap();
    // Its first line says that it has read the world.
    let mut log = BufReader::new(long.stderr.take().unwrap()).lines();
    log.next();
    let second = loadpath(here, "run world --seconds 1 --save world").output().unwrap();
    long.kill().and_then(|()| long.wait()).unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("open in another Loadpath"), "{second:?}");
    assert_eq!(json(here, "run world --seconds 1 --save world")["tick"], 240);
}

#[test]
fn a_save_that_cannot_be_written_is_refused_before_the_run_and_a_refused_run_leaves_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("essay.txt"), "mine").unwrap();
    assert_refused(&mut loadpath(here, "run flat --seconds 1 --save essay.txt/world --log run.log"), "cannot write");
    assert_refused(&mut loadpath(here, "run falt --seconds 1 --save new/world"), "unknown scenario");
    assert_eq!(fs::read_dir(here).unwrap().count(), 1, "no log was begun, and no folder is left");
}

#[test]
fn a_folder_stands_for_the_class_in_it_and_its_csv_opens_in_excel() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    json(here, &format!("{SMALL} --save class/zoë/work --pupil Zoë"));
    json(here, &format!("{SMALL} --save class/ben --pupil Ben"));
    json(here, "export class/zoë/work --out class/copy.LOADPATH");
    fs::write(here.join("class/essay.docx"), "PK, as any zip archive begins").unwrap();
    fs::write(here.join("class/._copy.loadpath"), "left by macOS").unwrap();
    let rows = json(here, "audit class --replay --csv class.csv --language de");
    let column = |name: &str| rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("pupil"), ["Ben", "Zoë", "Zoë"]);
    assert_eq!(column("verdict"), ["matches"; 3]);
    assert!(rows[0]["copies"][0].is_null() && rows[1]["copies"][0] == rows[2]["path"], "{rows}");
    assert!(fs::read_to_string(here.join("class.csv")).unwrap().starts_with("\u{feff}\"path\",\"intact\""));
}
