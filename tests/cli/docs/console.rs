//! Runs the `console` blocks of the pages: each `$ command` must print the lines below it.
//!
//! The blocks of one page share a copy of the repository. Set `UPDATE_EXAMPLES` to write what
//! the commands print into the pages.

use super::manual::{Page, pages};
use crate::support::{Directory, command, execute, repository};

const TOOLS: [&str; 6] = ["flux", "helm", "kpt", "kubectl", "kustomize", "yq"];
const COPIED: [&str; 4] = ["docs", "examples", "function-config", "src"];

/// Prints its argument, and leaves `$?` as it was.
const SHOW: &str = r#"show() { local status=$?; printf '%s\n' "$1"; return $status; }"#;

/// A command, and whether the page shows any output for it.
struct Step {
    command: String,
    has_output: bool,
}

/// Runs the pages that need other tools, or those that do not.
pub fn check_all(needing_tools: bool) {
    let mut chosen = pages();
    chosen.retain(|page| !page.blocks("console").is_empty() && needs_tools(page) == needing_tools);
    assert!(!chosen.is_empty());
    let failures: Vec<String> = chosen.iter().flat_map(failures).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn needs_tools(page: &Page) -> bool {
    let starts_with_tool =
        |part: &str| part.split_whitespace().next().is_some_and(|word| TOOLS.contains(&word));
    let steps = page.blocks("console").into_iter().flat_map(|block| steps(&block));
    steps.into_iter().any(|step| step.command.split(['|', '&', ';', '(']).any(starts_with_tool))
}

fn failures(page: &Page) -> Vec<String> {
    let directory = Directory::with(&[]);
    COPIED.iter().for_each(|name| directory.copy(&repository(name), name));
    let mut failures = Vec::new();
    let mut updated = page.text.clone();
    for shown in page.blocks("console") {
        let printed = transcript(&steps(&shown), &directory);
        if printed != shown {
            failures.push(format!("{} shows:\n{shown}but gives:\n{printed}", page.path.display()));
            updated = updated.replacen(&shown, &printed, 1);
        }
    }
    if !failures.is_empty() && std::env::var_os("UPDATE_EXAMPLES").is_some() {
        std::fs::write(&page.path, updated).unwrap();
    }
    failures
}

fn steps(block: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for line in block.lines() {
        match (steps.last_mut(), line.strip_prefix("$ ")) {
            (Some(step), _) if is_unfinished(&step.command) => step.command.extend(["\n", line]),
            (_, Some(command)) => steps.push(Step { command: command.into(), has_output: false }),
            (Some(step), None) => step.has_output = true,
            (None, None) => panic!("a console block starts with `$ `, unlike:\n{block}"),
        }
    }
    steps
}

fn is_unfinished(command: &str) -> bool {
    let is_in_here_document = command.contains("<<") && !command.ends_with("\nEOF");
    is_in_here_document || command.ends_with(['\\', '|'])
}

/// What a terminal would show. A command with no output to compare must at least succeed.
fn transcript(steps: &[Step], directory: &Directory) -> String {
    let mut script = format!("exec 2>&1\nset -o pipefail\n{SHOW}\n");
    for (index, Step { command, has_output }) in steps.iter().enumerate() {
        script += &format!("show '$ {}'\n{command}\n", command.replace('\'', r"'\''"));
        let next_shows_status =
            steps.get(index + 1).is_some_and(|next| next.command.contains("$?"));
        if !has_output && !next_shows_status {
            script += "show '' > /dev/null || echo \"(exit status $?)\"\n";
        }
    }
    execute(command("bash").args(["-c", &script]).current_dir(directory.path()), "").stdout
}
