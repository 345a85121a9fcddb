//! The four ways in which a lock arrives: as a file, inline, in a ConfigMap, or among the items.

use std::fmt::Display;

use super::Images;
use super::lock::Locks;
use super::settings::LockPlace;
use crate::graph::digest::Payload;
use crate::kinds::SourceKind;
use crate::krm::url::without_credentials;
use crate::krm::{Code, Diagnostic, Object, encoding};
use crate::tools::kustomize;
use crate::transformers::Context;
use crate::yaml::Path;

/// The config's locks in its order, then those among the items.
pub fn load(settings: &Images, context: &Context) -> Result<Locks, Diagnostic> {
    let mut locks = Locks::new(settings.pin);
    locks.may_be_hidden = context.build.is_narrowed();
    for (index, lock) in settings.locks.iter().enumerate() {
        match &lock.0 {
            LockPlace::Inline(text) => locks
                .add_text(text)
                .map_err(|cause| invalid(format_args!("locks[{index}]"), cause))?,
            LockPlace::Path(path) => add_file(&mut locks, path, context)?,
            LockPlace::ConfigMap(name) => add_config_map(&mut locks, name, context)?,
        }
    }
    for object in context.objects().iter().filter(|object| !object.is_deployed()) {
        locks.add(object.root()).map_err(|cause| {
            let line = object.root().line().unwrap_or(1);
            invalid(format_args!("at line {line}"), cause).about(object, &Path::default())
        })?;
    }
    // There was a lock to pin with, so the host has taken it out of the output that is checked.
    locks.may_be_hidden |= context.is_check && settings.pin && locks.is_empty();
    Ok(locks)
}

fn add_file(
    locks: &mut Locks,
    path: &std::path::Path,
    context: &Context,
) -> Result<(), Diagnostic> {
    let name = path.to_string_lossy();
    // An address can hold a password, and a list of arguments is cut at each comma in that.
    if let Some((scheme, _)) = name.split_once("://") {
        let cause = "addresses are not fetched; download the lock, and give its path";
        return Err(invalid(format_args!("at {scheme}://..."), cause));
    }
    let name = without_credentials(&name);
    let bytes = context.environment.read(path).map_err(|cause| {
        let fix = "a container sees no files, so there use `{configMap: NAME}`";
        invalid(&name, format_args!("cannot read it: {cause}; {fix}"))
    })?;
    locks.add_text(&encoding::lenient(&bytes)).map_err(|cause| invalid(&name, cause))
}

fn add_config_map(locks: &mut Locks, name: &str, context: &Context) -> Result<(), Diagnostic> {
    let is_named = |object: &&Object| {
        SourceKind::ConfigMap.is_kind_of(object) && kustomize::answers_to(object, name)
    };
    let found: Vec<&Object> = context.objects().iter().filter(is_named).collect();
    if found.is_empty() {
        // Hosts leave a local-config ConfigMap out of the output that `check` is run on.
        locks.may_be_hidden |= context.is_check;
        if !locks.may_be_hidden {
            let cause = "it is not in the input; add it, marked as local-config";
            return Err(invalid(format_args!("in ConfigMap {name}"), cause));
        }
    }
    for object in found {
        for (key, bytes) in &Payload::read(object).0 {
            locks
                .add_text(&encoding::lenient(bytes))
                .map_err(|cause| invalid(key, cause).about(object, &Path::of(&["data", key])))?;
        }
    }
    Ok(())
}

fn invalid(lock: impl Display, cause: impl Display) -> Diagnostic {
    Diagnostic::from_error(Code::InvalidLock, format_args!("images: lock {lock}: {cause}"))
}
