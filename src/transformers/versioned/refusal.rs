//! Sources that are left as they are, because a new name would break something.

use foldhash::{HashMap, HashSet};

use super::chosen::{Chosen, Obstacle, Referrer};
use super::kapp_config;
use super::leftovers::Leftover;
use super::settings::Strategy;
use crate::graph::{Graph, Provider};
use crate::kinds::{Refusal, SourceKind, Table, is_custom};
use crate::krm::names::MAX_NAME_LENGTH;
use crate::krm::{Code, Diagnostic};
use crate::parallel;
use crate::tools::{deployers, kapp, kustomize};
use crate::transformers::Context;
use crate::yaml::Step;

/// Room for kapp's `-ver-N`.
const MAX_NAME_LENGTH_FOR_KAPP: usize = MAX_NAME_LENGTH - "-ver-9999".len();

/// Takes the refused sources out of `chosen`, and returns a warning for each.
pub fn drop_refused(
    chosen: &mut Vec<Chosen>,
    leftovers: &[Leftover],
    strategy: Strategy,
    context: &Context,
    graph: &Graph,
) -> Vec<Diagnostic> {
    let judge = Judge::new(chosen, leftovers, strategy, context, graph);
    let verdicts = parallel::map(&*chosen, |chosen| judge.refusal(chosen));
    let mut warnings = Vec::new();
    for (candidate, verdict) in std::mem::take(chosen).into_iter().zip(verdicts) {
        if let Some((code, reason)) = verdict {
            let dangling = dangling(&candidate).unwrap_or_default();
            warnings.extend(warning(
                &candidate,
                code,
                &format!("not versioned: {reason}{dangling}"),
            ));
        } else {
            let message = left_behind(&candidate).map(|why| format!("renamed earlier: {why}"));
            warnings.extend(message.and_then(|it| warning(&candidate, Code::RenamedEarlier, &it)));
            chosen.push(candidate);
        }
    }
    warnings
}

fn warning(chosen: &Chosen, code: Code, message: &str) -> Option<Diagnostic> {
    let Provider { object, name_field, .. } = chosen.source.providers.first()?;
    Some(Diagnostic::from_error(code, message).about(object, name_field))
}

/// A refusal does not keep kustomize from renaming a generated source, and it follows up only in
/// Kubernetes' own kinds. We do in Carvel's.
fn dangling(Chosen { source, uses, .. }: &Chosen) -> Option<String> {
    let is_lost = |used: &&Referrer| {
        is_custom(used.object.group()) && !(kapp::waits_for(used.object) && used.is_writable())
    };
    let Referrer { object, .. } = uses.certain.iter().find(is_lost)?;
    source.objects().any(kustomize::awaits_hash_suffix).then(|| {
        format!("; kustomize still adds its own suffix, so {object} needs a `nameReference` there")
    })
}

/// A source that an earlier run has renamed is past refusing. That run may not have seen every
/// consumer: one was added since, or is in the parent of a kpt subpackage.
fn left_behind(chosen: &Chosen) -> Option<String> {
    let mut outdated = chosen.uses.certain.iter().filter(|used| used.reference.name != chosen.name);
    outdated.find_map(obstacle_reason)
}

struct Judge<'a> {
    strategy: Strategy,
    table: &'a Table,
    is_narrowed: bool,
    /// How many sources have each identity, or are to get it.
    claims: HashMap<(SourceKind, Option<&'a str>, &'a str), usize>,
    /// The positions of the objects that stand in for chosen Secrets.
    stand_ins: HashSet<usize>,
    /// By the id of a source, the first field that is said to hold it and cannot be rewritten.
    declared: HashMap<usize, &'a Leftover<'a>>,
}

impl<'a> Judge<'a> {
    fn new(
        chosen: &'a [Chosen],
        leftovers: &'a [Leftover],
        strategy: Strategy,
        context: &Context<'a>,
        graph: &'a Graph,
    ) -> Self {
        let present = graph.sources().iter().map(|source| (source, source.name));
        let renamed = chosen.iter().filter(|chosen| chosen.is_renamed());
        let mut claims = HashMap::default();
        for (source, name) in present.chain(renamed.map(|chosen| (chosen.source, &*chosen.name))) {
            *claims.entry((source.kind, source.namespace, name)).or_default() += 1;
        }
        let stand_ins = chosen
            .iter()
            .flat_map(|chosen| &chosen.source.providers)
            .filter(|provider| provider.is_stand_in() && provider.shows_content())
            .map(|provider| provider.index)
            .collect();
        let declared = leftovers.iter().rev().filter(|leftover| leftover.is_declared);
        Self {
            declared: declared.map(|leftover| (leftover.source.id, leftover)).collect(),
            strategy,
            table: context.table,
            is_narrowed: context.build.is_narrowed(),
            claims,
            stand_ins,
        }
    }

    fn refusal(&self, chosen: &Chosen) -> Option<(Code, String)> {
        let is_done = match self.strategy {
            Strategy::Hash => !chosen.is_renamed(),
            Strategy::Kapp => {
                !chosen.is_renamed() && chosen.source.objects().any(kapp::is_versioned)
            }
        };
        let reason = match self.strategy {
            _ if self.is_narrowed && !is_done => Some(
                "kpt's selectors may hide objects that name it; use `include` in the config instead"
                    .to_owned(),
            ),
            Strategy::Hash if is_done => return None,
            Strategy::Hash => self.shared_reason(chosen).or_else(|| self.hash_reason(chosen)),
            // kapp renames the source anew at each change, so its mark is no reason to stop looking.
            Strategy::Kapp => self.shared_reason(chosen).or_else(|| kapp_reason(chosen)),
        };
        reason.map(|reason| (Code::NotVersioned, reason)).or_else(|| {
            let Leftover { object, field, .. } = self.declared.get(&chosen.source.id)?;
            let reason = format!(
                "{object} names it at {field}, which no rule describes; \
                 add a rule for the field, or allow this code if it means something else"
            );
            Some((Code::SourceMentioned, reason))
        })
    }

    /// A reason that holds under either strategy.
    fn shared_reason(&self, chosen: &Chosen) -> Option<String> {
        let Chosen { source, name, .. } = chosen;
        let is_taken = chosen.is_renamed()
            && self.claims.get(&(source.kind, source.namespace, name)) > Some(&1);
        own_reason(chosen, self.table).or_else(|| {
            is_taken.then(|| format!("another object has the name {name}; remove one of them"))
        })
    }

    fn hash_reason(&self, Chosen { uses, .. }: &Chosen) -> Option<String> {
        // Rewriting this field would outdate the hash that the same run has just computed.
        let Referrer { object, reference, .. } = uses.certain.iter().find(|used| {
            self.stand_ins.contains(&used.index)
                && used.reference.field.first().and_then(Step::as_key) != Some("metadata")
        })?;
        Some(format!(
            "{object} names it at {} and is itself named after that field; exclude the source",
            reference.field
        ))
    }
}

/// A reason that lies in the source or in what names it.
fn own_reason(Chosen { source, uses, .. }: &Chosen, table: &Table) -> Option<String> {
    if let Some(reason) =
        source.providers.iter().find_map(|provider| provider_reason(provider, table))
    {
        return Some(reason);
    }
    if source.has_differing_copies() {
        return Some("several objects have this name but differ in content; keep one".to_owned());
    }
    if let Some(Referrer { object, reference, .. }) = &uses.doubtful {
        let field = &reference.field;
        return Some(format!("{object} may or may not mean it at {field}; state the namespaces"));
    }
    uses.certain.iter().find_map(obstacle_reason)
}

fn provider_reason(provider: &Provider, table: &Table) -> Option<String> {
    let object = provider.object;
    if let Some(protection) = object.protection() {
        return Some(format!("{object} {}; exclude it", protection.reason()));
    }

    let reason = if !provider.shows_content() {
        "a controller writes content that the input does not show under this name; exclude it"
    } else if provider.name_field.iter().any(|step| matches!(step, Step::Index(_))) {
        "its object lists Secrets, and can record the base name of only one; exclude it"
    } else if let Some(case) = table.fixed_name(object) {
        &format!("{}; {}", case.cause, case.fix)
    } else if deployers::never_updates(object) {
        "its deployer creates it once and never updates it, which a new name would undo; exclude it"
    } else if object.root().has_comment("#@") {
        "it has unrendered ytt (`#@`) values, so its content is not known; run ytt first"
    } else {
        return None;
    };
    Some(reason.to_owned())
}

fn obstacle_reason(Referrer { object, reference, obstacle, .. }: &Referrer) -> Option<String> {
    // The names in our own lists match with or without a suffix.
    let cause = match obstacle.filter(|_| !reference.is_in_our_list())? {
        Obstacle::Protected(protection) => {
            &format!("and {}; exclude the source", protection.reason())
        }
        Obstacle::Excluded => "and is excluded; exclude the source too",
        Obstacle::Convention => "by a convention that a new name would break; exclude the source",
        Obstacle::Unclear => "in a way that may mean another object; add a rule for the field",
        Obstacle::NeverUpdated => "and its deployer never updates it; exclude the source",
        Obstacle::BothKinds => "for both a ConfigMap and a Secret; give each its own field",
        Obstacle::Frozen(Refusal::Immutable) => {
            "in an immutable field; have the deployer replace that object, or exclude the source"
        }
        Obstacle::Frozen(Refusal::NamedRevision) => {
            "in a template with a fixed name; remove that name"
        }
    };
    Some(format!("{object} names it at {} {cause}", reference.field))
}

fn kapp_reason(Chosen { source, name, uses, .. }: &Chosen) -> Option<String> {
    let is_beyond_kapp = |used: &&Referrer| {
        !used.reference.is_in_our_list() && !kapp_config::can_rewrite(&used.reference)
    };
    let cause = if source.providers.iter().any(Provider::is_stand_in) {
        "kapp numbers only what it deploys itself".to_owned()
    } else if name.contains("-ver-") || name.ends_with("-ver") {
        "kapp takes the `-ver` in this name for its own".to_owned()
    } else if name.len() > MAX_NAME_LENGTH_FOR_KAPP {
        "the name leaves no room for kapp's number".to_owned()
    } else if let Some(Referrer { object, reference, .. }) =
        uses.certain.iter().find(is_beyond_kapp)
    {
        format!("{object} names it at {} in a form that kapp cannot rewrite", reference.field)
    } else {
        format!("kapp would also repoint {}, which is in another namespace", uses.namesake_user?)
    };
    Some(format!("{cause}; use `strategy: hash`"))
}
