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

use crate::yaml::path::Step;
use crate::yaml::{common_key, layout};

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
            NUMBER => Some(Leaf::Number(read_number(self.0, &mut 1)? as u32)),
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

    #[inline]
    pub fn child(self, step: &Step) -> Option<Self> {
        self.children().find(|(other, _)| other == step).map(|(_, child)| child)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = (Step<'a>, PatchRef<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (packed, mut at) = (self.0, 1);
        let tag = *packed.as_bytes().first()?;
        let step = match (tag, read_number(packed, &mut at)?) {
            (COMMON_KEY, number) => common_key::text_of(number).into(),
            (KEY, length) => read_text(packed, &mut at, length)?.into(),
            (_, index) => Step::Index(index),
        };
        let length = read_number(packed, &mut at)?;
        let child = PatchRef(read_text(packed, &mut at, length)?);
        self.0 = packed.get(at..)?;
        Some((step, child))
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
    pub(super) fn pack(self) -> String {
        match self {
            Self::Text(text) => [char::from(TEXT).encode_utf8(&mut [0]), text].concat(),
            Self::Number(number) => tagged(NUMBER, number as usize).collect(),
            Self::Remove => char::from(REMOVE).into(),
        }
    }
}

/// Appends the child that `write` makes, unless that turns out empty.
pub(super) fn push_child(step: &Step, to: &mut String, write: impl FnOnce(&mut String)) {
    let start = to.len();
    match step {
        Step::Index(index) => to.extend(tagged(INDEX, *index)),
        Step::Key(key) => match common_key::number_of(key) {
            Some(number) => to.extend(tagged(COMMON_KEY, number)),
            None => {
                to.extend(tagged(KEY, key.len()));
                to.push_str(key);
            }
        },
    }
    let body = to.len();
    write(to);
    match to.len() - body {
        0 => to.truncate(start),
        length => (body..).zip(digits(length)).for_each(|(at, digit)| to.insert(at, digit)),
    }
}

fn tagged(tag: u8, number: usize) -> impl Iterator<Item = char> {
    std::iter::once(char::from(tag)).chain(digits(number))
}

fn digits(number: usize) -> impl Iterator<Item = char> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / BASE).filter(|&n| n > 0));
    rests.map(|rest| char::from(if rest < BASE { rest } else { BASE + rest % BASE } as u8))
}

#[inline(always)]
fn read_number(packed: &str, at: &mut usize) -> Option<usize> {
    let (mut number, mut weight) = (0, 1);
    loop {
        let digit = usize::from(*packed.as_bytes().get(*at)?);
        *at += 1;
        number += digit % BASE * weight;
        if digit < BASE {
            return Some(number);
        }
        weight *= BASE;
    }
}

#[inline(always)]
fn read_text<'a>(packed: &'a str, at: &mut usize, length: usize) -> Option<&'a str> {
    *at += length;
    packed.get(*at - length..*at)
}
