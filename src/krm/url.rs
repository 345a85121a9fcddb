//! Repository addresses that are safe to publish.
//!
//! A URL parser will not do. git also takes `user@host:path`, and passwords pasted into an
//! address hold `/`, `?` and `#` unescaped, which a parser takes for the end of the host.

/// `&` too, in case the cut after the user falls inside a query.
const ENDS_OF_LOCATION: [char; 3] = ['?', '#', '&'];

/// `address` without user, password, query and fragment. SSH's customary `git@` stays.
pub fn without_credentials(address: &str) -> String {
    let address = address.trim();
    if !address.contains(|next| next == '@' || ENDS_OF_LOCATION.contains(&next)) {
        return address.to_owned();
    }
    let (scheme, rest) = split_scheme(address);
    let is_local = matches!(scheme, "" | "file://") && rest.starts_with(['/', '.']);
    let mut ats = rest.rmatch_indices('@').map(|(at, _)| at);
    let user_end = ats.find(|&at| !is_local && ends_user(&rest[..at], &rest[at + 1..]));
    let (user, location) = user_end.map_or(("", rest), |at| rest.split_at(at + 1));
    let is_customary = user == "git@" && !scheme.contains("http");
    let location = location.split(ENDS_OF_LOCATION).next().unwrap_or_default();
    [scheme, if is_customary { user } else { "" }, location].concat()
}

const DIGESTS: [&str; 3] = ["@sha1:", "@sha256:", "@sha512:"];

/// Like [`without_credentials`], for what may be an image.
/// The `@` of a digest is not the one that ends a password.
pub fn image_without_credentials(text: &str) -> String {
    let is_digest = |at: &usize| DIGESTS.iter().any(|start| text[*at..].starts_with(start));
    let (name, digest) = text.split_at(text.rfind('@').filter(is_digest).unwrap_or(text.len()));
    without_credentials(name) + digest.split('?').next().unwrap_or_default()
}

/// The address in what kustomize makes of a downloaded file: `base/https:/example.com/a.yaml`.
pub fn within_path(path: &str) -> Option<String> {
    ["https:/", "http:/"].into_iter().find_map(|scheme| {
        let (_, rest) = path.split_once(scheme)?;
        Some(format!("{scheme}/{}", rest.trim_start_matches('/')))
    })
}

/// Splits after `https://` or `git::https://`, if there is such a thing.
fn split_scheme(address: &str) -> (&str, &str) {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c));
    match address.split_once("://") {
        Some((scheme, _)) if scheme.split("::").all(is_name) => address.split_at(scheme.len() + 3),
        _ => ("", address),
    }
}

/// Whether the `@` between `before` and `after` comes before a host, and not inside a path or a
/// query. In doubt it does: a wrong address is better than a leak.
fn ends_user(before: &str, after: &str) -> bool {
    let Some((start, path)) = before.split_once(['/', '?', '#']) else { return true };
    if ["sha256:", "sha512:"].iter().any(|algorithm| after.starts_with(algorithm)) {
        // That is the digest of an OCI artifact.
        return false;
    }
    let authority = start.rsplit('@').next().unwrap_or(start);
    let (host, port) = authority.split_once(':').unwrap_or((authority, "0"));
    let has_port = port.parse::<u16>().is_ok();
    if !has_port && !start.contains('@') {
        // That colon starts a password.
        return true;
    }
    let is_in_query = has_port && host.contains('.') && path.contains('?');
    // Else what looks like the host may be a user or a token, and its port the start of a password.
    let is_surely_host = host.contains('.') || start.contains('@');
    // A path's component can start with `@`, as in `/@team/`.
    let starts_component = before.ends_with('/') && is_surely_host;
    let host_follows = match after.split_once(['/', ':']) {
        Some((next, _)) => next.contains('.') || !starts_component,
        None => !is_surely_host || authority.contains(':'),
    };
    host_follows && !is_in_query
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_form_of_address_keeps_a_credential() {
        for address in [
            "https://user:s3cret@example.com/a.git",
            "https://s3cret@example.com/a.git",
            "https://git@example.com/a.git",
            "https://user:s3@cret@example.com/a.git",
            "https://user:s3/cret@example.com/a.git",
            "https://user:123/s3cret@example.com/a.git",
            "https://user:s3?cr#et@example.com/a.git",
            "https://s3/cret@example.com/a.git",
            "https://me@mail.example:s3/cret@example.com/a.git",
            "https://example.com/a.git?token=s3cret",
            "https://example.com/a.git?user=a@b.example/c&token=s3cret",
            "https://example.com/a.git#s3cret",
        ] {
            assert_eq!(without_credentials(address), "https://example.com/a.git", "{address}");
        }
        for (address, expected) in [
            ("ssh://user:s3cret@host:22/a", "ssh://host:22/a"),
            ("git::https://u:s3cret@host/a", "git::https://host/a"),
            ("s3cret@host:a/b.git", "host:a/b.git"),
            ("user:s3cret@host/a", "host/a"),
            ("oci://user:s3cret@reg.io/x@sha256:abc", "oci://reg.io/x@sha256:abc"),
            ("oci://user:s3/cret@reg.io/x@sha256:abc", "oci://reg.io/x@sha256:abc"),
            ("user:s3://cret@host/a", "host/a"),
            ("https://u:1234/s3cret@host", "https://host"),
            ("https://first.last:1234/s3cret@host", "https://host"),
            ("https://u:1234/@host/a", "https://host/a"),
            ("https://s3/cret@example.com", "https://example.com"),
            ("https://s3/cret@host/a", "https://host/a"),
            ("https://user:123/s3?cret@host:8443/a", "https://host:8443/a"),
            ("https://user:s3cret@[::1]:8443/a", "https://[::1]:8443/a"),
        ] {
            assert_eq!(without_credentials(address), expected);
        }
    }

    #[test]
    fn clean_addresses_stay_as_they_are() {
        for address in [
            "git@example.com:a/b.git",
            "ssh://git@example.com/a",
            "https://example.com:8443/@team/a",
            "https://example.com/a@v1.2",
            "oci://reg.io/x@sha256:abc",
            "oci://localhost:5000/x:1@sha512:abc",
            "file:///srv/git@home.d/a",
            "",
        ] {
            assert_eq!(without_credentials(address), address);
        }
    }
}
