//! The ways in which a manifest can reach the API server, which do not always end alike.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// `kubectl apply`
    ClientSide,
    /// `kubectl apply --server-side`
    ServerSide,
    /// The object is deleted and created, so nothing of the live one is left.
    Anew,
}

/// A set of [`Way`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ways(u8);

impl Ways {
    pub const NONE: Self = Self(0);
    /// Both kinds of apply.
    pub const APPLY: Self = Self(Self::of(Way::ClientSide).0 | Self::of(Way::ServerSide).0);
    pub const ALL: Self = Self(Self::APPLY.0 | Self::of(Way::Anew).0);

    pub const fn of(way: Way) -> Self {
        Self(1 << way as u8)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, way: Way) -> bool {
        !(self & Self::of(way)).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Way> {
        let all = [Way::ClientSide, Way::ServerSide, Way::Anew];
        all.into_iter().filter(move |way| self.contains(*way))
    }

    pub fn filter(self, mut holds: impl FnMut(Way) -> bool) -> Self {
        self.iter().filter(|way| holds(*way)).map(Self::of).fold(Self::NONE, Self::bitor)
    }
}

impl BitAnd for Ways {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Ways {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Ways {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Ways {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
