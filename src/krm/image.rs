//! Image references, taken apart as they are written.
//!
//! The crates for this fill in Docker Hub's defaults as they parse, and locks match on spelling.

/// `repository[:tag][@digest]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image<'a> {
    pub repository: &'a str,
    pub tag: Option<&'a str>,
    pub digest: Option<&'a str>,
}

impl<'a> Image<'a> {
    /// `None` for text that is no reference, such as a placeholder.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (name, digest) =
            text.split_once('@').map_or((text, None), |(name, digest)| (name, Some(digest)));
        // A colon before the last slash belongs to the registry's port.
        let (repository, tag) = match name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')) {
            Some((repository, tag)) => (repository, Some(tag)),
            None => (name, None),
        };
        let is_made_of = |text: &str, punctuation: &[u8]| {
            !text.is_empty()
                && text
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || punctuation.contains(&byte))
        };
        let is_digest = |digest: &str| {
            digest.split_once(':').is_some_and(|(algorithm, hash)| {
                is_made_of(algorithm, b"+._-") && is_made_of(hash, b"=_-")
            })
        };
        let path = repository.split_once('/').map_or(repository, |(_, path)| path);
        let is_valid = is_made_of(repository, b"./_-:[]")
            && !path.contains(':')
            && tag.is_none_or(|tag| is_made_of(tag, b"._-"))
            && digest.is_none_or(is_digest);
        is_valid.then_some(Self { repository, tag, digest })
    }

    /// `repository:tag`, if it states a tag.
    pub fn tagged(self) -> Option<String> {
        Some(format!("{}:{}", self.repository, self.tag?))
    }

    /// False for a SHA-256 digest that is cut short or otherwise not one.
    pub fn has_sound_digest(self) -> bool {
        let hash = self.digest.and_then(|digest| digest.strip_prefix("sha256:"));
        hash.is_none_or(|hash| hex::decode_to_slice(hash, &mut [0; 32]).is_ok())
    }

    /// kbld's spelling of a reference that has a digest: Docker Hub in full, and no tag.
    pub fn canonical(self) -> Option<String> {
        let is_registry = |first: &str| first.contains(['.', ':']) || first == "localhost";
        let (registry, path) = match self.repository.split_once('/') {
            Some(("docker.io", path)) => ("index.docker.io", path),
            Some((registry, path)) if is_registry(registry) => (registry, path),
            _ => ("index.docker.io", self.repository),
        };
        let library =
            if registry == "index.docker.io" && !path.contains('/') { "library/" } else { "" };
        Some(format!("{registry}/{library}{path}@{}", self.digest?))
    }
}

pub fn digest_of(text: &str) -> Option<&str> {
    text.split_once('@').map(|(_, digest)| digest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ports_tags_and_digests_are_told_apart() {
        let parts =
            |text| Image::parse(text).map(|image| (image.repository, image.tag, image.digest));
        assert_eq!(parts("host:5000/web"), Some(("host:5000/web", None, None)));
        assert_eq!(
            parts("host:5000/web:1.10@sha256:ab"),
            Some(("host:5000/web", Some("1.10"), Some("sha256:ab")))
        );
        assert_eq!(parts("web@sha256:ab"), Some(("web", None, Some("sha256:ab"))));
        for text in
            ["", "$(params.image)", "web:", "web@ab", "a/web:1:1@sha256:ab", "web:1:1", "two words"]
        {
            assert_eq!(parts(text), None, "{text}");
        }
    }
}
