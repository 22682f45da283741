//! The examples of the README and the manual: `$ COMMAND`, and then lines of what it prints.

use std::fs;

use super::support::{Desk, project};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[test]
fn every_example_runs_and_prints_what_is_shown() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in
        pages.chain([project("README.md")]).filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
        let (desk, text) = (Desk::with("cards"), fs::read_to_string(&page).unwrap());
        // A block of TOML whose first line names a file is saved under that name.
        for block in text.split("```toml\n# ").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            let (name, settings) = block.split_once('\n').unwrap();
            if name.ends_with(".toml") {
                desk.write(name, settings);
            }
        }
        for block in text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            for (command, shown) in
                block.split("\n$ ").skip(1).map(|example| example.split_once('\n').unwrap_or((example, "")))
            {
                let ran = desk.shell(command);
                assert_eq!(ran.status, Some(0), "{}: {command}\n{}", page.display(), ran.stderr);
                let mut printed = ran.stdout.lines();
                for line in shown.lines().filter(|line| !["", "…"].contains(&line.trim())) {
                    assert!(
                        printed.any(|other| words(other) == words(line)),
                        "{}: {command}\nlacks: {line}\n{}",
                        page.display(),
                        ran.stdout
                    );
                }
                examples += 1;
            }
        }
    }
    assert!(examples > 15);
}
