//! What the API server and the controllers do when a new version of an object is applied.
//!
//! The facts are in `data/`, in the format of [`format::Facts`], and are read on first use. Those
//! of built-in kinds follow the types, defaults and validation of Kubernetes 1.34.

mod check;
mod compare;
mod field;
mod format;
mod quantity;
mod rejection;
mod schema;
mod stored;
mod value;
mod way;

pub use self::compare::FieldDifference;
use self::field::Field;
use self::format::Clause;
pub use self::rejection::Rejection;
use self::schema::Schema;
use self::stored::Stage;
pub use self::way::{Way, Ways};
use crate::decode::Pattern;
use crate::krm::Object;
use crate::yaml::{Step, Value};

/// Whether the kind is Kubernetes' own, so that its defaults and rules are known.
pub fn is_built_in(object: &Object) -> bool {
    Schema::of(object.group(), object.kind()).is_typed
}

/// A new manifest, applied to an object that was made from the old one.
pub struct Update<'a>(Field<'a>);

impl<'a> Update<'a> {
    pub fn new(old: &'a Object, new: &'a Object) -> Self {
        Self(Field::root(Schema::of(new.group(), new.kind()), old.root(), new.root()))
    }

    /// `edited` is what `object` would be after an edit.
    pub fn of_edit(object: &'a Object, edited: Value<'a>) -> Self {
        Self(Field::root(Schema::of(object.group(), object.kind()), object.root(), edited))
    }

    /// For values that the server keeps as they are written.
    pub fn of_values(old: Value<'a>, new: Value<'a>) -> Self {
        Self(Field::root(&schema::BLANK, old, new))
    }

    /// The fields under `root` that are not stored alike, in one way or another.
    pub fn differences(&self, root: &[Step<'a>]) -> Vec<FieldDifference<'a>> {
        let field = root.iter().fold(self.0.clone(), |field, step| field.step(step.clone()));
        compare::differences(&field, Ways::ALL)
    }

    /// The differences that replace pods although they are in no pod template.
    pub fn differences_that_replace_pods(&self) -> Vec<FieldDifference<'a>> {
        let fields =
            self.0.schema.replaces_pods.iter().flat_map(|at| self.0.reach(at, &self.0.step));
        fields.flat_map(|field| compare::differences(&field, Ways::ALL)).collect()
    }

    /// Why the server would not take the new manifest. `immutable` adds to what is known of the
    /// kind. `has_new_content` is asked about a Secret, whose keys have two spellings.
    pub fn refusals(
        &self,
        immutable: impl IntoIterator<Item = &'a Pattern>,
        has_new_content: &dyn Fn() -> bool,
    ) -> Vec<Rejection> {
        let mut found = Vec::new();
        rejection::find(&self.0, has_new_content, &mut found);
        for pattern in immutable {
            found.extend(rejection::immutable(&self.0, pattern, None, Ways::APPLY));
        }
        // What one kind of apply refuses besides is no news about an object that both refuse.
        if found.iter().any(|refusal| refusal.ways == Ways::APPLY) {
            found.retain(|refusal| refusal.ways == Ways::APPLY);
        }
        let mut seen = foldhash::HashSet::default();
        found.retain(|refusal| seen.insert((refusal.label.clone(), refusal.reason)));
        found
    }

    /// Why the controller would replace no pod for a changed template.
    pub fn hold(&self, way: Way) -> Option<&'static str> {
        self.first_reason(&self.0.schema.holds, way)
    }

    /// Why the controller would now roll out an earlier change that it had held back.
    pub fn release(&self, way: Way) -> Option<&'static str> {
        self.first_reason(&self.0.schema.releases, way).filter(|_| self.hold(way).is_none())
    }

    fn first_reason(&self, rules: &[&'static Clause], way: Way) -> Option<&'static str> {
        rules.iter().find(|rule| rule.ways(&self.0, Stage::After).contains(way))?.says.as_deref()
    }
}
