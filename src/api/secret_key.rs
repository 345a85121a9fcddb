//! The key for digests of Secrets, from wherever the config says it is.

use std::ffi::OsString;

use crate::config::{SecretKey, SecretKeyRef, Spec};
use crate::graph::digest::{Payload, SOPS_PREFIX};
use crate::kinds::SourceKind;
use crate::krm::{Build, Code, Diagnostic, encoding};
use crate::tools::kustomize;
use crate::transformers::Environment;
use crate::yaml::BOM;

/// `None` where the config names no key. Messages repeat no `env`, `file` or `key`, since it is an
/// easy slip to give the key itself there.
pub fn find(
    spec: &Spec,
    environment: &dyn Environment,
    build: &Build,
) -> Result<Option<Vec<u8>>, Diagnostic> {
    let invalid = |cause: &str, fix| {
        Diagnostic::new(Code::InvalidSecretKey, format_args!("config: secretKey: {cause}"), fix)
    };
    let (key, place) = match &spec.secret_key {
        None => return Ok(None),
        Some(SecretKey::Env(variable)) => (
            environment.variable(variable).map(OsString::into_encoded_bytes),
            "the variable that `env` names".to_owned(),
        ),
        Some(SecretKey::File(path)) => {
            let key = environment.read(path).map_err(|cause| {
                invalid(
                    &format!("cannot read the file that `file` names: {cause}"),
                    "give the path of a file that holds the key",
                )
            })?;
            (Some(key), "the file that `file` names".to_owned())
        }
        Some(SecretKey::Secret(SecretKeyRef { name, key })) => {
            let secrets = build.objects.iter().filter(|object| {
                SourceKind::Secret.is_kind_of(object) && kustomize::answers_to(object, name)
            });
            let mut values: Vec<_> =
                secrets.filter_map(|secret| Payload::read(secret).0.remove(key.as_str())).collect();
            values.dedup();
            if values.len() > 1
                || values.iter().any(|value| value.starts_with(SOPS_PREFIX.as_bytes()))
            {
                let cause =
                    format!("Secret {name} is encrypted, or is there twice with different values");
                return Err(invalid(&cause, "give one plain key"));
            }
            (values.pop().map(Vec::from), format!("the entry that `key` names in Secret {name}"))
        }
    };
    // A key that is no text stays as it is.
    let key = key.map(|key| encoding::decode_text(key.clone()).map_or(key, String::into_bytes));
    // Editors and `echo` put these around a key, and one key must give one checksum.
    let key = key
        .as_deref()
        .map(|key| key.strip_prefix(BOM.to_string().as_bytes()).unwrap_or(key).trim_ascii_end());
    let key = key.filter(|key| !key.is_empty()).map(Vec::from);
    key.map(Some).ok_or_else(|| {
        invalid(&format!("{place} is missing or empty"), "put a long random key there")
    })
}
