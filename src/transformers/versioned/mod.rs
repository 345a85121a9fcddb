//! `versioned`: a new name for each content, so that custom resources notice a change.

mod choice;
mod chosen;
mod edits;
mod frozen;
mod generated;
mod kapp_config;
mod leftovers;
mod naming;
mod ordering;
mod refusal;
mod settings;
mod uses;

use self::settings::Strategy;
pub use self::settings::Versioned;
use super::{Context, Outcome, Transformer};
use crate::krm::{Diagnostic, keys};
use crate::tools::kapp;

impl Transformer for Versioned {
    fn reads(&self) -> &'static [&'static str] {
        &[keys::BASE_NAME, keys::DEPENDS_ON, keys::IGNORE_SOURCES, keys::VERSIONED, kapp::VERSIONED]
    }

    fn transform(&self, context: &Context) -> Result<Outcome, Diagnostic> {
        let graph = context.graph()?;
        let mut chosen = choice::choose(self, context, &graph)?;
        if self.strategy == Strategy::Hash {
            naming::name_after_content(&mut chosen, context.secrets)?;
        }
        let mut diagnostics: Vec<_> = graph.problems().collect();
        let leftovers = leftovers::find(&chosen, self.strategy, context, &graph);
        diagnostics.extend(refusal::drop_refused(
            &mut chosen,
            &leftovers,
            self.strategy,
            context,
            &graph,
        ));
        diagnostics.extend(leftovers::warnings(&leftovers, &chosen));
        Ok(Outcome { diagnostics, ..edits::draft(&chosen, self, context, &graph)? })
    }
}
