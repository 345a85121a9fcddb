//! The report on what a build has dropped.

use super::explain::LATER_TRANSFORMERS;
use super::run::Run;
use super::{Answer, Config, Failure, Input};
use crate::krm::Build;
use crate::reports::{Stale, checked_dump};

/// The objects of the dump `live` that have the build's owner, but are no longer in the build.
/// `all` includes what is dangerous to delete.
///
/// ```
/// use krm_annotate::{Config, annotate, stale};
///
/// let config = Config::default().set("ownership.owner", "shop").set("namespace", "prod");
/// let service = |name: &str| {
///     let metadata = format!("{{name: {name}, namespace: prod, uid: a1}}");
///     annotate(&*format!("{{apiVersion: v1, kind: Service, metadata: {metadata}}}"), &config)
/// };
/// let (build, live) = (service("web")?.value, service("legacy")?.value);
/// assert_eq!(stale(&*build, &*live, false, &config)?.value.to_text(), "Service prod/legacy\n");
/// # Ok::<(), krm_annotate::Failure>(())
/// ```
pub fn stale<'a>(
    build: impl Into<Input<'a>>,
    live: impl Into<Input<'a>>,
    all: bool,
    config: &Config,
) -> Result<Answer<Stale>, Failure> {
    let (tree, live) = (build.into().parse()?, live.into());
    let live_tree = live.parse()?;
    let dump = Build::new(&live_tree).and_then(Build::loaded).and_then(checked_dump);
    let dump = dump.map_err(|error| live.blame(error))?;
    let mut run = Run::new(&tree, config, &dump.objects)?;
    // Of all transformers, only this one changes which objects there are.
    if run.spec.versioned.settings().is_some() {
        run.transform(LATER_TRANSFORMERS)?;
    }
    let ownership = run.spec.ownership.settings();
    let owner =
        ownership.and_then(|settings| Some((settings.owner.as_deref()?, settings.selection())));
    let (stale, warnings) = Stale::new(&run.model(), owner, run.live, all)?;
    run.diagnostics.extend(warnings);
    run.answer(stale)
}
