//! A value as the server holds it.

use super::quantity::Quantity;
use crate::yaml::Scalar;

/// A value, without what is inside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stored<'a> {
    Nothing,
    Scalar(Scalar<'a>),
    Mapping,
    List,
}

impl Stored<'_> {
    pub fn exists(self) -> bool {
        self != Self::Nothing
    }

    pub fn quantity(self) -> Option<Quantity> {
        let Self::Scalar(scalar) = self else { return None };
        Quantity::parse(&scalar.to_text())
    }
}
