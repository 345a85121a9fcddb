//! A build's place in the world: repository, ref and directory.

use super::paths;
use crate::krm::Provenance;
use crate::krm::paths::name;

/// Where the build comes from, as far as that is known.
#[derive(Clone, Debug, Default)]
pub struct Checkout {
    pub repo: Option<String>,
    pub r#ref: Option<String>,
    /// From the repository's root.
    pub build_dir: Option<String>,
}

impl Checkout {
    /// Fills in what is missing from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            repo: self.repo.or(other.repo),
            r#ref: self.r#ref.or(other.r#ref),
            build_dir: self.build_dir.or(other.build_dir),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.repo.is_some() && self.r#ref.is_some() && self.build_dir.is_some()
    }

    /// By its name alone, since a fork or another protocol gives the same files another address.
    pub(super) fn is_repository(&self, address: Option<&str>) -> bool {
        let named = |address: &str| name(address).trim_end_matches(".git").to_owned();
        self.repo.as_deref().zip(address).is_some_and(|(ours, other)| named(ours) == named(other))
    }

    /// `record` with this repository and ref.
    pub(super) fn stamp(&self, record: &Provenance) -> Provenance {
        let mut record = record.clone();
        record.repo.clone_from(&self.repo);
        record.r#ref.clone_from(&self.r#ref);
        record
    }

    /// The place in the repository of a path that is relative to the build directory.
    pub(super) fn locate(&self, path: &str) -> Option<String> {
        let directory = self.build_dir.as_deref().unwrap_or_default();
        match self.repo {
            Some(_) => paths::inside_repository(directory, path),
            None => Some(path.to_owned()),
        }
    }

    /// A Helm template's path from the build directory.
    ///
    /// Helm puts the chart's name where the chart's directory would be, and the two can differ.
    /// Only in `charts`, the customary home of several, is the name taken for a directory.
    pub(super) fn template_path<'a>(&self, template: &'a str) -> &'a str {
        match &self.build_dir {
            Some(directory) if self.repo.is_some() && name(directory) != "charts" => {
                paths::without_first(template)
            }
            _ => template,
        }
    }
}
