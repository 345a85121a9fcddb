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
mod measure;

use inputs::{Form, Inputs, Mix};
use measure::{Job, binary, milliseconds, ratios};

const MB: usize = 1_000_000;
const TINY: usize = 2_000;
const MIXES: [Mix; 4] = [Mix::Workloads, Mix::Crds, Mix::Secrets, Mix::Shared];
const FORMS: [Form; 4] = [Form::ResourceList, Form::Stream, Form::Json, Form::JsonLines];
const YQ: [&str; 2] = ["yq", r#".items[].metadata.annotations.a = "b""#];

const SET: &str = "set.annotations.example.com/team=payments set.podTemplates=true";
const ORIGIN: &str = "origin.repo=https://example.com/shop.git origin.ref=v1";
const ALL: &str = "remove.keys=kapp.k14s.io/* set.annotations.example.com/team=payments \
    origin.repo=https://example.com/shop.git images=true versioned=true configChecksum=true \
    ownership.owner=shop buildChecksum=true";

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let inputs = Inputs::new();
    let tables = [
        ("peers", peers as fn(&Inputs)),
        ("growth", growth),
        ("forms", forms),
        ("transformers", transformers),
        ("reports", reports),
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

/// The default transformers against yq and the floor.
fn peers(inputs: &Inputs) {
    header(&["Input", "ms", "yq ms", "Times yq's speed", "sha256sum ms"]);
    // At 200 MB, yq would need some 25 GB.
    let sizes = MIXES.into_iter().flat_map(|mix| [2 * MB, 20 * MB].map(|bytes| (mix, bytes)));
    for (mix, bytes) in [(Mix::Secrets, TINY)].into_iter().chain(sizes) {
        let file = inputs.file(mix, Form::ResourceList, bytes);
        let times = milliseconds(&[
            Job::ours("", &file),
            Job::new(&YQ, &file),
            Job::new(&["sha256sum"], &file),
        ]);
        let (ours, yq, floor) = (times[0], times[1], times[2]);
        let label = if bytes == TINY { "Tiny, 2 KB".to_owned() } else { label(mix, bytes) };
        println!("| {label} | {ours:.1} | {yq:.0} | {:.1} | {floor:.1} |", yq / ours);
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
    let sizes = [2 * MB, 20 * MB, 200 * MB];
    for mix in MIXES {
        let columns = ["", ALL].map(|arguments| {
            let jobs = sizes
                .map(|bytes| Job::ours(arguments, &inputs.file(mix, Form::ResourceList, bytes)));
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
            [0, 1, 2].map(cells)
        });
        for (row, bytes) in sizes.into_iter().enumerate() {
            let [default, all] = columns.each_ref().map(|column| &column[row]);
            println!("| {} | {default} | {all} | {} |", label(mix, bytes), 4 * bytes / MB + 16);
        }
    }
}

/// Time per byte in each form, over that of a ResourceList in block YAML.
fn forms(inputs: &Inputs) {
    header(&[
        "Input, 20 MB",
        "Stream",
        "JSON",
        "JSON lines",
        "Stream, all",
        "JSON, all",
        "JSON lines, all",
    ]);
    for mix in MIXES {
        let cells = ["", ALL].into_iter().flat_map(|arguments| {
            let [list, others @ ..] =
                FORMS.map(|form| Job::ours(arguments, &inputs.file(mix, form, 20 * MB)));
            ratios(list, others).into_iter().map(|ratio| format!("{ratio:.2}"))
        });
        println!("| {mix:?} | {} |", cells.collect::<Vec<_>>().join(" | "));
    }
}

/// One row for each case, with its ratio on each mix at 20 MB.
fn ratios_by_mix(
    inputs: &Inputs,
    title: &str,
    rows: &[&str],
    ratios: impl Fn(&std::path::Path) -> Vec<f64>,
) {
    header(&[title, "Workloads", "Crds", "Secrets", "Shared"]);
    let columns = MIXES.map(|mix| ratios(&inputs.file(mix, Form::ResourceList, 20 * MB)));
    for (position, row) in rows.iter().enumerate() {
        println!(
            "| {row} | {} |",
            columns.each_ref().map(|column| format!("{:.2}", column[position])).join(" | ")
        );
    }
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
    ratios_by_mix(
        inputs,
        "Time over the default's",
        &cases.each_ref().map(|(label, _)| *label),
        |file| ratios(Job::ours("", file), cases.iter().map(|(_, case)| Job::ours(case, file))),
    );
}

/// `diff` and `stale` read two inputs, so they are compared with two runs of the function.
fn reports(inputs: &Inputs) {
    let rows = [
        "`explain`",
        "`explain -o json`",
        "`explain -o mermaid`",
        "`check`",
        "`diff`, every image changed",
        "`stale`",
    ];
    ratios_by_mix(inputs, "Time over the function's on the same bytes", &rows, |file| {
        let old = Job::ours("configChecksum=true images=true ownership.owner=shop", file).output();
        let new = Job::new(&["sed", "-E", "s/^( *(- )?image: )([a-z])/\\1other-\\3/"], old.path())
            .output();
        let new = new.path().display();
        let (diff, stale) = (format!("diff - {new}"), format!("stale --live {new}"));
        let cases = [
            ("explain", 1.0),
            ("explain -o json", 1.0),
            ("explain -o mermaid", 1.0),
            ("check", 1.0),
            (&diff, 2.0),
            (&stale, 2.0),
        ];
        let jobs = cases.map(|(arguments, _)| Job::ours(arguments, old.path()));
        let ratios = ratios(Job::ours("", old.path()), jobs);
        ratios.into_iter().zip(cases).map(|(ratio, (_, runs))| ratio / runs).collect()
    });
}

fn secrets(inputs: &Inputs) {
    let keyed = |arguments, count| Job::ours(arguments, &inputs.secrets(count));
    let keyless = |count| Job::new(&[&binary()], &inputs.secrets(count));
    let cost_of_each = |count| {
        let times = milliseconds(&[keyless(count), keyed("", count)]);
        (times[0] - times[1]) / count as f64
    };
    header(&["Case", "Result"]);
    println!("| One Secret without `secretKey` | {:.1} ms |", cost_of_each(1));
    println!("| Each of 100 Secrets without `secretKey` | {:.1} ms |", cost_of_each(100));
    println!("| Peak memory for those 100 | {:.0} MB |", keyless(100).megabytes());
    let versioned = |count| keyed("versioned.include.kind=Secret", count);
    println!(
        "| `versioned` on 10,000 sources over 1,000 | {:.1} |",
        ratios(versioned(1_000), [versioned(10_000)])[0]
    );
    let [live, build] = [25_000, 22_500].map(|count| keyed("ownership.owner=shop", count).output());
    let stale = Job::ours(&format!("stale --live {}", live.path().display()), build.path());
    println!(
        "| Throughput of `stale` over the function's, on 50,000 objects with 5,000 stale | {:.2} |",
        ratios(stale, [&live, &build].map(|file| Job::ours("", file.path()))).iter().sum::<f64>()
    );
}

/// What the function adds to a real build, over a function that does nothing.
fn kustomize(inputs: &Inputs) {
    let base = inputs.corpus.join("argo-cd/manifests");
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
