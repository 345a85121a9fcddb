//! How a patch lies in its one string.
//!
//! A build holds a patch for each edited object until the end. As a tree of allocations, one takes
//! more memory than its object's text, and a cache miss for each level. Packed, it is a leaf or a
//! series of children, in the order of their steps:
//!
//! ```text
//! leaf  = "t" text | "n" number | "r"
//! child = ("c" number | "k" length key | "i" number) length patch
//! ```
//!
//! Numbers and lengths are ASCII, so that keys and texts are plain slices.

use std::borrow::Cow;
use std::ops::Range;

use crate::yaml::common_key::{self, Key};
use crate::yaml::layout;
use crate::yaml::path::Step;

const TEXT: u8 = b't';
const NUMBER: u8 = b'n';
const REMOVE: u8 = b'r';
const COMMON_KEY: u8 = b'c';
const KEY: u8 = b'k';
const INDEX: u8 = b'i';

/// A number has six bits to a byte, lowest first. A byte from this up says that more follow.
const BASE: usize = 1 << 6;

/// A patch, or the part of one that is about one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PatchRef<'a>(pub(super) &'a str);

/// What becomes of a place as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaf<'a> {
    Text(&'a str),
    Number(u32),
    Remove,
}

/// The changes one step further down, sorted by step.
#[derive(Clone, Default)]
pub struct Children<'a>(&'a str);

impl<'a> PatchRef<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn packed_bytes(self) -> usize {
        self.0.len()
    }

    /// `None` where the changes are further down. There, keys make a new mapping if nothing is
    /// written yet, and indexes past a sequence's end add to it.
    #[inline]
    pub fn leaf(self) -> Option<Leaf<'a>> {
        match *self.0.as_bytes().first()? {
            TEXT => Some(Leaf::Text(layout::from(self.0, 1))),
            NUMBER => Some(Leaf::Number(read_number(self.0.as_bytes(), &mut 1)? as u32)),
            REMOVE => Some(Leaf::Remove),
            _ => None,
        }
    }

    #[inline]
    pub fn children(self) -> Children<'a> {
        Children(if self.leaf().is_some() { "" } else { self.0 })
    }

    /// The children that are about keys.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.children().filter_map(|(step, child)| match step {
            Step::Key(Cow::Borrowed(key)) => Some((key, child)),
            _ => None,
        })
    }

    /// Like [`Self::child`], and quicker.
    pub fn entry(self, key: Key) -> Option<Self> {
        let (packed, mut at) = (self.0, 0);
        loop {
            let (packed_step, child) = read_child(packed.as_bytes(), &mut at)?;
            let is_wanted = match packed_step {
                PackedStep::CommonKey(own) => own == usize::from(key.tag),
                PackedStep::Key(own) => packed.as_bytes().get(own) == Some(key.text.as_bytes()),
                PackedStep::Index(_) => false,
            };
            if is_wanted {
                return packed.get(child).map(Self);
            }
        }
    }

    pub fn child(self, step: &Step) -> Option<Self> {
        self.children().find(|(other, _)| other == step).map(|(_, child)| child)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = (Step<'a>, PatchRef<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (step, child) = read_child(self.0.as_bytes(), &mut 0)?;
        let step = match step {
            PackedStep::CommonKey(number) => common_key::text_of(number)?.into(),
            PackedStep::Key(key) => self.0.get(key)?.into(),
            PackedStep::Index(index) => index.into(),
        };
        let (through_child, rest) = self.0.split_at_checked(child.end)?;
        self.0 = rest;
        Some((step, PatchRef(through_child.get(child.start..)?)))
    }
}

impl<'a> Children<'a> {
    /// Copies the children that come before `step`, and takes out the one at it.
    pub(super) fn copy_until(&mut self, step: &Step, to: &mut String) -> Option<PatchRef<'a>> {
        let start = self.0;
        let mut ahead = self.clone();
        let first_not_before = loop {
            match ahead.next() {
                Some((other, _)) if other < *step => self.0 = ahead.0,
                reached => break reached,
            }
        };
        to.push_str(layout::between(start, 0, start.len() - self.0.len()));
        let (_, child) = first_not_before.filter(|(other, _)| other == step)?;
        *self = ahead;
        Some(child)
    }

    pub(super) fn copy_rest(self, to: &mut String) {
        to.push_str(self.0);
    }
}

impl Leaf<'_> {
    pub(super) fn pack(self) -> Box<str> {
        let mut packed = String::new();
        match self {
            Self::Text(text) => {
                packed.reserve_exact(1 + text.len());
                packed.push(TEXT.into());
                packed.push_str(text);
            }
            Self::Number(number) => push_tagged(NUMBER, number as usize, &mut packed),
            Self::Remove => packed.push(REMOVE.into()),
        }
        packed.into()
    }
}

/// The bytes that a step of usual size adds to a patch.
pub(super) fn room_for(step: &Step) -> usize {
    let spelled_out = step.as_key().filter(|key| common_key::number_of(key).is_none());
    spelled_out.map_or(0, str::len) + 5
}

/// Appends the child that `write` makes, unless that turns out empty.
pub(super) fn push_child(step: &Step, to: &mut String, write: impl FnOnce(&mut String)) {
    let start = to.len();
    match step {
        Step::Index(index) => push_tagged(INDEX, *index, to),
        Step::Key(key) => match common_key::number_of(key) {
            Some(number) => push_tagged(COMMON_KEY, number, to),
            None => {
                push_tagged(KEY, key.len(), to);
                to.push_str(key);
            }
        },
    }
    let body = to.len();
    write(to);
    match to.len() - body {
        0 => to.truncate(start),
        length @ ..BASE => to.insert(body, char::from(length as u8)),
        length => to.insert_str(body, &String::from_iter(digits(length))),
    }
}

#[inline]
fn push_tagged(tag: u8, number: usize, to: &mut String) {
    to.push(tag.into());
    digits(number).for_each(|digit| to.push(digit));
}

#[inline]
fn digits(number: usize) -> impl Iterator<Item = char> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / BASE).filter(|&n| n > 0));
    rests.map(|rest| char::from(if rest < BASE { rest } else { BASE + rest % BASE } as u8))
}

enum PackedStep {
    CommonKey(usize),
    Key(Range<usize>),
    Index(usize),
}

/// A child's step, and where its patch lies; `None` for a leaf. Like the next two, this moves `at`
/// past what it reads.
#[inline(always)]
fn read_child(packed: &[u8], at: &mut usize) -> Option<(PackedStep, Range<usize>)> {
    let tag = *packed.get(*at)?;
    *at += 1;
    let step = match tag {
        COMMON_KEY => PackedStep::CommonKey(read_number(packed, at)?),
        KEY => PackedStep::Key(read_sized(packed, at)?),
        INDEX => PackedStep::Index(read_number(packed, at)?),
        _ => return None,
    };
    Some((step, read_sized(packed, at)?))
}

#[inline(always)]
fn read_sized(packed: &[u8], at: &mut usize) -> Option<Range<usize>> {
    let length = read_number(packed, at)?;
    *at += length;
    Some(*at - length..*at)
}

#[inline(always)]
fn read_number(packed: &[u8], at: &mut usize) -> Option<usize> {
    let (mut number, mut weight) = (0, 1);
    loop {
        let digit = usize::from(*packed.get(*at)?);
        *at += 1;
        number += digit % BASE * weight;
        if digit < BASE {
            return Some(number);
        }
        weight *= BASE;
    }
}
