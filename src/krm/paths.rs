//! The paths of files. They are text with forward slashes, whatever the system.

pub fn components(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).filter(|component| !matches!(*component, "" | "."))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The last component.
pub fn name(path: &str) -> &str {
    components(path).next_back().unwrap_or_default()
}

/// `path` and each directory that it is in, down to the empty path.
pub fn and_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

/// Both in their one spelling, which has `..` only at its start, and no `/` there.
pub fn joined(directory: &str, path: &str) -> String {
    let mut joined = Vec::new();
    for component in components(directory).chain(components(path)) {
        match component {
            ".." if joined.last().is_some_and(|&last| last != "..") => _ = joined.pop(),
            _ => joined.push(component),
        }
    }
    joined.join("/")
}
