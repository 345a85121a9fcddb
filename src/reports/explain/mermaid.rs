//! `explain` as a Mermaid flowchart.
//!
//! Real applications share most of their sources, so lines are bound to cross. To keep them
//! apart, there is one line for each source of a workload however many keys it carries, each
//! source's lines have their own colour, and sources that are not in the input go on the far side.

use std::fmt::{self, Display, Formatter};

use foldhash::HashMap;

use super::Explanation;
use super::feed::{Feed, Status};
use super::report::Explained;
use crate::reports::markup::{count, mermaid_label};

/// Without the wider wrapping, names are broken at their dashes.
const PREAMBLE: &str = r#"flowchart LR
  %%{init: {"flowchart": {"wrappingWidth": 400, "nodeSpacing": 30, "rankSpacing": 80}}}%%
  classDef workload fill:#dbeafe,stroke:#1d4ed8,color:#000
  classDef ConfigMap fill:#dcfce7,color:#000
  classDef Secret fill:#fef3c7,color:#000
  classDef unresolved fill:#fff,stroke-dasharray:4,color:#555
"#;

/// They show on both a light and a dark page.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#8b5cf6", "#56b4e9", "#808080"];

struct Chart<'e> {
    /// Those that have a source.
    workloads: Vec<&'e Explained>,
    sources: Vec<&'e Feed>,
    edges: Vec<Edge<'e>>,
    shows_namespaces: bool,
}

struct Edge<'e> {
    source: usize,
    workload: usize,
    feed: &'e Feed,
}

impl Explanation {
    pub fn to_mermaid(&self) -> String {
        Chart::new(self.workloads.iter().chain(&self.consumers)).to_string()
    }
}

impl<'e> Chart<'e> {
    fn new(all: impl Iterator<Item = &'e Explained>) -> Self {
        let workloads: Vec<_> =
            all.filter(|workload| workload.sources.iter().any(Feed::is_read)).collect();
        let (mut sources, mut edges, mut numbers) = (Vec::new(), Vec::new(), HashMap::default());
        for (workload, explained) in workloads.iter().enumerate() {
            for feed in explained.sources.iter().filter(|feed| feed.is_read()) {
                let identity = (feed.kind, &feed.namespace, &feed.name, feed.resolved);
                let source = *numbers.entry(identity).or_insert_with(|| {
                    sources.push(feed);
                    sources.len() - 1
                });
                edges.push(Edge { source, workload, feed });
            }
        }
        let namespaces = || workloads.iter().map(|workload| &workload.object.namespace);
        let shows_namespaces = namespaces().min() != namespaces().max();
        Self { workloads, sources, edges, shows_namespaces }
    }

    fn label(&self, kind: &str, namespace: Option<&str>, name: &str) -> String {
        let (kind, name) = (mermaid_label(kind), mermaid_label(name));
        match namespace.filter(|_| self.shows_namespaces) {
            Some(namespace) => format!("\"{kind}<br>{}/{name}\"", mermaid_label(namespace)),
            None => format!("\"{kind}<br>{name}\""),
        }
    }

    fn write_nodes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (number, Explained { object, .. }) in self.workloads.iter().enumerate() {
            let label = self.label(&object.kind, object.namespace.as_deref(), &object.name);
            writeln!(f, "  w{number}[{label}]:::workload")?;
        }
        for (number, feed) in self.sources.iter().enumerate() {
            let label = self.label(feed.kind, feed.namespace.as_deref(), &feed.name);
            let class = if feed.resolved { feed.kind } else { "unresolved" };
            writeln!(f, "  s{number}({label}):::{class}")?;
        }
        Ok(())
    }

    fn write_edges(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for &Edge { source, workload, feed } in &self.edges {
            let counts = matches!(feed.status, Status::Counted { .. })
                && feed.ignored.is_none()
                && self.workloads[workload].has_pods
                && self.workloads[workload].skipped.is_none();
            let arrow = if counts { "-->" } else { "-.->" };
            if feed.resolved {
                writeln!(f, "  s{source} {arrow}{} w{workload}", edge_label(feed))?;
            } else {
                writeln!(f, "  w{workload} -.- s{source}")?;
            }
        }
        Ok(())
    }

    /// Mermaid knows an edge by its position.
    fn write_colours(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut positions = vec![Vec::new(); self.sources.len()];
        for (position, edge) in self.edges.iter().enumerate() {
            positions[edge.source].push(position.to_string());
        }
        // The lines of the two sides never meet, so each side may use every colour.
        let mut taken = [0, 0];
        for (source, edges) in positions.iter().enumerate() {
            let taken = &mut taken[usize::from(self.sources[source].resolved)];
            let colour = COLOURS[*taken % COLOURS.len()];
            *taken += 1;
            writeln!(f, "  style s{source} stroke:{colour},stroke-width:2px")?;
            writeln!(f, "  linkStyle {} stroke:{colour},stroke-width:2px", edges.join(","))?;
        }
        Ok(())
    }
}

fn edge_label(feed: &Feed) -> String {
    match feed.keys[..] {
        _ if feed.is_whole => String::new(),
        [ref key] if !key.trim().is_empty() => format!("|\"{}\"|", mermaid_label(key)),
        ref keys => format!("|\"{}\"|", count(keys.len(), "key")),
    }
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(PREAMBLE)?;
        self.write_nodes(f)?;
        self.write_edges(f)?;
        self.write_colours(f)
    }
}
