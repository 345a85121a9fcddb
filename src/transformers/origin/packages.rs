//! Where kpt's items lie in their packages, and where those packages were fetched from.

use foldhash::HashMap;

use super::checkout::Checkout;
use super::paths;
use crate::krm::paths::parent;
use crate::krm::{Object, host};
use crate::tools::kpt;

pub struct Packages<'a> {
    root: Option<&'a str>,
    /// By each fetched package's directory, from the root package.
    upstreams: HashMap<String, Checkout>,
}

pub struct PackageFile<'a> {
    /// From the upstream's directory if there is one, else from the root package.
    pub path: String,
    pub upstream: Option<&'a Checkout>,
}

impl<'a> Packages<'a> {
    pub fn new(objects: &'a [Object]) -> Self {
        let mut packages = Self { root: kpt::root_package(objects), upstreams: HashMap::default() };
        for kptfile in objects.iter().filter(|object| kpt::is_kptfile(object)) {
            if let Some((path, upstream)) = packages.path_from_root(kptfile).zip(upstream(kptfile))
            {
                packages.upstreams.insert(parent(&path).to_owned(), upstream);
            }
        }
        packages
    }

    fn path_from_root(&self, object: &Object) -> Option<String> {
        let path = host::path(object)?;
        let package =
            kpt::package(object).zip(self.root).and_then(|(own, root)| own.strip_prefix(root));
        paths::inside_repository(package.unwrap_or_default(), path)
            .or_else(|| Some(path.to_owned()))
    }

    /// `None` for an object that kpt did not read from a file.
    pub fn file_of(&self, object: &Object) -> Option<PackageFile<'_>> {
        let path = self.path_from_root(object)?;
        // A package that came along inside another has no upstream of its own.
        let mut directory = path.as_str();
        while !directory.is_empty() && kpt::is_fetched(object) {
            directory = parent(directory);
            if let Some(upstream) = self.upstreams.get(directory) {
                let path = path[directory.len()..].trim_start_matches('/').to_owned();
                return Some(PackageFile { path, upstream: Some(upstream) });
            }
        }
        Some(PackageFile { path, upstream: None })
    }
}

fn upstream(kptfile: &Object) -> Option<Checkout> {
    // The lock says what was fetched. `upstream` may already ask for something newer.
    let stated = |key| {
        let in_part = |part| kptfile.root().get(part).get("git").get(key).text();
        in_part("upstreamLock").or_else(|| in_part("upstream")).map(str::to_owned)
    };
    Some(Checkout {
        repo: Some(stated("repo")?),
        r#ref: stated("ref"),
        build_dir: stated("directory"),
    })
}
