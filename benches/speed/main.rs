//! Prints the tables of `docs/performance.md`: `cargo bench`, or `cargo bench -- NAME` for one.
//!
//! It needs the Go `yq`, `kustomize`, `sha256sum` and GNU `time` on the PATH.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a benchmark fails by panicking"
)]

mod inputs;
mod interfaces;
mod measure;
mod shapes;

use std::path::Path;

use inputs::{Form, Inputs, Mix, write};
use measure::{Job, binary, milliseconds, ratios};

const MB: usize = 1_000_000;
const MIXES: [Mix; 4] = [Mix::Workloads, Mix::Crds, Mix::Secrets, Mix::Shared];
const FORMS: [Form; 4] = [Form::ResourceList, Form::Stream, Form::Json, Form::JsonLines];
const YQ_ON_LIST: [&str; 2] = ["yq", r#".items[].metadata.annotations.a = "b""#];
const YQ_ON_STREAM: [&str; 2] = ["yq", r#".metadata.annotations.a = "b""#];

const SET: &str = "set.annotations.example.com/team=payments set.podTemplates=true";
const ORIGIN: &str = "origin.repo=https://example.com/shop.git origin.ref=v1";
const ALL: &str = "remove.keys=kapp.k14s.io/* set.annotations.example.com/team=payments \
    origin.repo=https://example.com/shop.git images=true versioned=true configChecksum=true \
    ownership.owner=shop buildChecksum=true";

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let inputs = Inputs::new();
    let tables = [
        ("charts", charts as fn(&Inputs)),
        ("large", large),
        ("growth", growth),
        ("interfaces", interfaces),
        ("transformers", transformers),
        ("forms", forms),
        ("shapes", shapes),
        ("secrets", secrets),
        ("kustomize", kustomize),
    ];
    for (name, print) in
        tables.into_iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        println!("\n### {name}\n");
        print(&inputs);
    }
}

fn header(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

/// What a new user runs: no config, and a process for each chart.
fn charts(inputs: &Inputs) {
    let charts = inputs.charts();
    let mut sums = [0.0; 3];
    for chart in &charts {
        let jobs =
            [Job::new(&YQ_ON_STREAM, chart), Job::new(&[&binary()], chart), Job::ours("", chart)];
        let turns = [(); 3].map(|()| jobs.each_ref().map(Job::milliseconds));
        for (job, sum) in sums.iter_mut().enumerate() {
            *sum += turns.iter().map(|times| times[job]).fold(f64::MAX, f64::min);
        }
    }
    header(&[&format!("{} charts", charts.len()), "ms for each", "Times yq's speed"]);
    for (name, sum) in ["yq", "No config", "With `secretKey`"].into_iter().zip(sums) {
        println!("| {name} | {:.1} | {:.2} |", sum / charts.len() as f64, sums[0] / sum);
    }
}

/// The default transformers against yq.
fn large(inputs: &Inputs) {
    header(&["Input", "ms", "yq ms", "Times yq's speed"]);
    let [workloads, crds, secrets, _] = MIXES;
    for (mix, bytes) in [(workloads, 2), (workloads, 20), (crds, 20), (secrets, 2)] {
        let file = inputs.file(mix, Form::ResourceList, bytes * MB);
        let times = milliseconds(&[Job::ours("", &file), Job::new(&YQ_ON_LIST, &file)]);
        let (ours, yq) = (times[0], times[1]);
        println!("| {} | {ours:.1} | {yq:.0} | {:.1} |", label(mix, bytes * MB), yq / ours);
    }
}

fn label(mix: Mix, bytes: usize) -> String {
    format!("{mix:?}, {} MB", bytes / MB)
}

/// Time over that at a tenth of the size, and memory against its bound.
fn growth(inputs: &Inputs) {
    header(&[
        "Input",
        "ms",
        "Over a tenth",
        "Peak MB",
        "All: ms",
        "All: over a tenth",
        "All: peak MB",
        "Bound MB",
    ]);
    for mix in MIXES {
        let sizes = &[2 * MB, 20 * MB, 200 * MB][..if mix == Mix::Workloads { 3 } else { 2 }];
        let columns = ["", ALL].map(|arguments| {
            let job = |&bytes| Job::ours(arguments, &inputs.file(mix, Form::ResourceList, bytes));
            let jobs = Vec::from_iter(sizes.iter().map(job));
            let times = milliseconds(&jobs);
            let cells = |row: usize| {
                let growth =
                    row.checked_sub(1).map(|above| format!("{:.1}", times[row] / times[above]));
                format!(
                    "{:.0} | {} | {:.0}",
                    times[row],
                    growth.unwrap_or_default(),
                    jobs[row].megabytes()
                )
            };
            Vec::from_iter((0..sizes.len()).map(cells))
        });
        for (row, &bytes) in sizes.iter().enumerate() {
            let [default, all] = columns.each_ref().map(|column| &column[row]);
            println!("| {} | {default} | {all} | {} |", label(mix, bytes), 6 * bytes / MB + 32);
        }
    }
}

fn interfaces(inputs: &Inputs) {
    header(&["Command", "20 KB: ms", "1 MB: ms", "10 MB: ms"]);
    let columns = [20_000, MB, 10 * MB].map(|bytes| interfaces::times(inputs, bytes));
    for (row, name) in interfaces::names().enumerate() {
        let [small, medium, large] = columns.each_ref().map(|column| column[row]);
        println!("| {name} | {small:.1} | {medium:.0} | {large:.0} |");
    }
}

/// Time per byte in each form, over that of a ResourceList in block YAML.
fn forms(inputs: &Inputs) {
    header(&["Input, 20 MB", "Stream", "JSON", "JSON lines"]);
    for mix in [Mix::Workloads, Mix::Crds] {
        let [list, others @ ..] = FORMS.map(|form| Job::ours("", &inputs.file(mix, form, 20 * MB)));
        let cells = Vec::from_iter(ratios(list, others).iter().map(|ratio| format!("{ratio:.2}")));
        println!("| {mix:?} | {} |", cells.join(" | "));
    }
}

/// For each shape, the command that grows most from one size to ten times that.
fn shapes(inputs: &Inputs) {
    header(&["Shape", "Slowest command: ms", "Time grows by at most", "Memory grows by at most"]);
    for shape in shapes::SHAPES {
        let directories = [500, 5_000].map(|count| {
            let directory = tempfile::tempdir_in(&inputs.directory).unwrap();
            for (name, text) in (shape.files)(count) {
                write(&directory.path().join(name), &text);
            }
            directory
        });
        let mut worst = [0.0_f64; 3];
        for &command in shape.commands {
            let jobs = directories.each_ref().map(|directory| shape_job(command, directory.path()));
            let (times, memory) = (milliseconds(&jobs), jobs.each_ref().map(Job::megabytes));
            let figures = [times[1], times[1] / times[0], memory[1] / memory[0]];
            worst = std::array::from_fn(|column| worst[column].max(figures[column]));
        }
        let [time, growth, memory] = worst;
        println!("| {} | {time:.0} | {growth:.1} | {memory:.1} |", shape.name);
    }
}

fn shape_job(command: &str, directory: &Path) -> Job {
    let config = if directory.join("config").exists() { "--config config" } else { "" };
    if command != "again" {
        return Job::ours(&format!("{command} {config}"), &directory.join("in"));
    }
    std::fs::copy(shape_job("", directory).output(), directory.join("out")).unwrap();
    Job::ours(config, &directory.join("out"))
}

fn transformers(inputs: &Inputs) {
    let lock = format!("images.locks={}", inputs.lock().display());
    let cases = [
        ("`remove`", "remove.keys=*".to_owned()),
        ("`set`", SET.to_owned()),
        ("`origin`", ORIGIN.to_owned()),
        ("`images`", lock.clone()),
        ("`images` with `pin`", format!("{lock} images.pin=true")),
        ("`versioned`, every source", "versioned.include.name=*".to_owned()),
        ("`configChecksum`", "configChecksum=true".to_owned()),
        ("`ownership`", "ownership.owner=shop".to_owned()),
        ("`buildChecksum`", "buildChecksum=true".to_owned()),
        ("The default with `origin` and a lock", format!("configChecksum=true {ORIGIN} {lock}")),
        ("All eight", ALL.to_owned()),
    ];
    header(&["Time over the default's", "Workloads", "Secrets"]);
    let [workloads, secrets] = [Mix::Workloads, Mix::Secrets].map(|mix| {
        let file = inputs.file(mix, Form::ResourceList, 20 * MB);
        ratios(Job::ours("", &file), cases.iter().map(|(_, case)| Job::ours(case, &file)))
    });
    for (row, (name, _)) in cases.iter().enumerate() {
        println!("| {name} | {:.2} | {:.2} |", workloads[row], secrets[row]);
    }
}

fn secrets(inputs: &Inputs) {
    let keyed = |count| Job::ours("", &inputs.secrets(count));
    let keyless = |count| Job::new(&[&binary()], &inputs.secrets(count));
    let cost_of_each = |count| {
        let times = milliseconds(&[keyless(count), keyed(count)]);
        (times[0] - times[1]) / count as f64
    };
    header(&["Case", "Result"]);
    println!("| One Secret without `secretKey` | {:.1} ms |", cost_of_each(1));
    println!("| Each of 100 Secrets without `secretKey` | {:.1} ms |", cost_of_each(100));
    println!("| Peak memory for those 100 | {:.0} MB |", keyless(100).megabytes());
}

/// What the function adds to a real build, over a function that does nothing.
fn kustomize(inputs: &Inputs) {
    let base = inputs.corpus.join("manifests/argo-cd/manifests");
    let projects = ["cat", &binary()].map(|function| {
        let directory = tempfile::tempdir().unwrap();
        let copy = ["cp", "-r", "--no-preserve=mode", base.to_str().unwrap(), directory.path().to_str().unwrap()];
        Job::new(&copy, &inputs.lock()).output();
        let config = format!(
            "apiVersion: krm-annotate.dev/v1alpha1\nkind: Annotate\nmetadata:\n  name: annotate\n  annotations:\n    \
             config.kubernetes.io/function: 'exec: {{path: {function}}}'\n"
        );
        let kustomization = "resources: [manifests/base]\ntransformers: [function.yaml]\n";
        std::fs::write(directory.path().join("function.yaml"), config).unwrap();
        std::fs::write(directory.path().join("kustomization.yaml"), kustomization).unwrap();
        directory
    });
    let builds = projects.each_ref().map(|project| {
        let project = project.path().to_str().unwrap();
        Job::new(
            &["kustomize", "build", "--enable-alpha-plugins", "--enable-exec", project],
            &inputs.lock(),
        )
    });
    // The difference is small beside the noise, so this takes more turns.
    let rounds = [(); 4].map(|()| milliseconds(&builds));
    let [cat, ours] =
        [0, 1].map(|side| rounds.iter().map(|times| times[side]).fold(f64::MAX, f64::min));
    header(&["`kustomize build` of Argo CD", "ms"]);
    println!(
        "| With `cat` as the function | {cat:.1} |\n| With krm-annotate | {ours:.1} ({:+.1}%) |",
        (ours / cat - 1.0) * 100.0
    );
}
