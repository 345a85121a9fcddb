//! Writes and reviews [kctrl's marks](crate::tools::kctrl).

use foldhash::HashMap;

use super::Ownership;
use super::settings::Profile;
use super::sharing::Sharing;
use super::stamps::warn_of_mark;
use crate::graph::Graph;
use crate::krm::{Code, Diagnostic, Object, Protection, annotation_path, names};
use crate::parallel;
use crate::tools::kctrl::{
    InstallPart, MARKERS, PARTS, as_part, is_install, kctrl_name, kind_to_delete,
};
use crate::tools::{deployers, kapp, kustomize};
use crate::transformers::{Context, Draft};
use crate::yaml::Path;

/// Whether there is an install, and marks to write or to review. With objects hidden, nothing is
/// known to be shared or absent.
pub fn has_work(settings: &Ownership, context: &Context) -> bool {
    let has_marks = |object: &Object| {
        let is_order = |key: &str| is_install(object) && kind_to_delete(key).is_some();
        !object
            .annotations()
            .entries_where(|key| MARKERS.contains(&key) || is_order(key))
            .is_empty()
    };
    !context.build.is_narrowed()
        && context.objects().iter().any(is_install)
        && (settings.profile == Profile::Kctrl
            || parallel::map(context.objects(), has_marks).contains(&true))
}

/// The PackageInstalls of a build.
pub struct Installs<'a> {
    settings: &'a Ownership,
    context: Context<'a>,
    sharing: Sharing<'a>,
    /// Two can have one id: `a-b` in namespace `c`, and `a` in `b-c`.
    by_id: HashMap<String, Vec<&'a Object<'a>>>,
}

impl<'a> Installs<'a> {
    pub fn new(
        settings: &'a Ownership,
        context: &Context<'a>,
        graph: &'a Graph<'a>,
    ) -> Result<Self, Diagnostic> {
        let mut by_id: HashMap<_, Vec<_>> = HashMap::default();
        for install in context.objects().iter().filter(|object| is_install(object)) {
            if let Some(id) = id_of(install, context) {
                by_id.entry(id).or_default().push(install);
            }
        }
        Ok(Self { settings, context: *context, sharing: Sharing::new(context, graph)?, by_id })
    }

    /// Writes the marks under `profile: kctrl`, and warns of dangerous ones under any.
    pub fn review(&self, draft: &mut Draft) {
        if !is_install(draft.object) {
            return self.review_markers(draft);
        }
        let settled = if self.writes() { self.write_orders(draft) } else { Vec::new() };
        self.warn_of_orders(draft, &settled);
    }

    fn writes(&self) -> bool {
        self.settings.profile == Profile::Kctrl
    }

    /// Whether we may have kctrl delete `object` along with `install`.
    fn may_claim(&self, object: &Object, install: &Object) -> bool {
        let is_in_our_care = |object: &Object| {
            object.protection() != Some(Protection::Ignored)
                && self.context.is_selected(object, self.settings.selection())
        };
        is_in_our_care(install)
            && is_in_our_care(object)
            && !deployers::never_prunes(object)
            && !kapp::is_versioned(object)
            && self.sharing.serves_only(object, install)
    }

    /// Returns the keys that it has set or removed.
    fn write_orders(&self, draft: &mut Draft) -> Vec<String> {
        let install = draft.object;
        let Some(id) = id_of(install, &self.context) else {
            let cause = "kctrl's marks are left out, since they have the namespace in them";
            let fix = "state it, or set `namespace` in the config";
            draft.report(
                &Path::of(&["metadata", "namespace"]),
                Code::KctrlNamespaceUnknown,
                cause,
                fix,
            );
            return Vec::new();
        };
        let mut settled = Vec::new();
        for InstallPart { kind, ending, .. } in PARTS {
            let name = format!("{id}{ending}");
            let mut found = self.sharing.find(install, kind, &name);
            let claimed = found
                .find(|object| kctrl_name(object) == Some(&name))
                .filter(|object| self.may_claim(object, install));
            for key in MARKERS.map(|marker| format!("{marker}-{kind}")) {
                let ordered = install.annotation(&key).unwrap_or_default();
                match claimed {
                    Some(object) => draft.annotate(key.clone(), object.name()),
                    None if names::is_or_extends(ordered, &name) => withdraw(draft, &key),
                    None => continue,
                }
                settled.push(key);
            }
        }
        settled
    }

    fn warn_of_orders(&self, draft: &mut Draft, settled: &[String]) {
        let install = draft.object;
        for entry in install.annotations().entries_where(|key| settled.iter().all(|it| it != key)) {
            let Some((kind, name)) = kind_to_delete(entry.key).zip(entry.value.text()) else {
                continue;
            };
            // kustomize corrects no name in an annotation, so only the final name counts.
            let mut found = self.sharing.find(install, kind, name);
            let target = found.find(|it| it.name() == name && !kustomize::awaits_hash_suffix(it));
            let why = match target {
                Some(object) if kapp::is_versioned(object) => "gets another name from kapp",
                Some(object) if self.sharing.serves_only(object, install) => continue,
                Some(_) => "does not serve this install alone",
                None => "is not in the input",
            };
            let danger =
                format!("kctrl would delete {kind} {name} with this install, but it {why}");
            warn_of_mark(draft, entry.key, Code::KctrlDanger, &danger);
        }
    }

    fn review_markers(&self, draft: &mut Draft) {
        let object = draft.object;
        let Some((id, markers)) = as_part(object) else { return };
        let Some(installs) = self.by_id.get(id) else { return };
        let is_claimed = installs.iter().any(|install| self.may_claim(object, install));
        let is_alone = installs.iter().any(|install| self.sharing.serves_only(object, install));
        for &key in markers {
            let is_marked = object.annotation(key) == Some(id);
            if self.writes() && is_claimed {
                draft.annotate(key, id);
            } else if self.writes() && is_marked {
                withdraw(draft, key);
            } else if is_marked && !is_alone {
                let danger =
                    "kctrl may delete this with its install, which it does not serve alone";
                warn_of_mark(draft, key, Code::KctrlDanger, danger);
            }
        }
    }
}

fn id_of(install: &Object, context: &Context) -> Option<String> {
    Some(format!("{}-{}", install.name(), context.table.namespace_of(install)?))
}

/// Takes off a mark of the kind that we write.
fn withdraw(draft: &mut Draft, key: &str) {
    let field = annotation_path(key);
    let cause = "removed, since kctrl would delete what is absent, shared or meant to be kept";
    draft.report(&field, Code::KctrlMarkRemoved, cause, "delete it yourself when the time comes");
    draft.remove(field);
}
