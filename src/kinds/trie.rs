//! Many paths in one walk.

use crate::decode::{Pattern, Segment, Trail};

/// Many patterns, merged so that what they share is walked once. Each leads to a mark.
pub struct Trie<M> {
    marks: Vec<M>,
    branches: Vec<(Segment, Self)>,
}

impl<M> Default for Trie<M> {
    fn default() -> Self {
        Self { marks: Vec::new(), branches: Vec::new() }
    }
}

impl<M: Clone> Trie<M> {
    pub fn insert(&mut self, pattern: &Pattern, mark: M) {
        for path in pattern.paths() {
            path.iter().fold(&mut *self, Self::branch).marks.push(mark.clone());
        }
    }

    fn branch(&mut self, segment: &Segment) -> &mut Self {
        let known = self.branches.iter().position(|(other, _)| other == segment);
        let position = known.unwrap_or_else(|| {
            self.branches.push((segment.clone(), Self::default()));
            self.branches.len() - 1
        });
        &mut self.branches[position].1
    }

    pub fn walk<'a>(&'a self, trail: &mut Trail<'a>, visit: &mut dyn FnMut(&'a M, &mut Trail<'a>)) {
        self.marks.iter().for_each(|mark| visit(mark, trail));
        for (segment, branch) in &self.branches {
            trail.follow(segment, &mut |trail| branch.walk(trail, visit));
        }
    }
}
