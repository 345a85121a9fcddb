//! The conditions in the data, such as `new(spec.type) = NodePort|LoadBalancer`.

use std::borrow::Cow;

use foldhash::HashSet;
use serde::Deserialize;

use super::value::Stored;
use crate::decode::Pattern;
use crate::krm::Image;
use crate::yaml::Scalar;

/// An operand, and a test of its values.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Check(Operand, Test);

enum Test {
    /// `A`: it has a value.
    Exists,
    /// `A = B`, `A < B` and `A >= B`: so for some value of each.
    Equals(Operand),
    Below(Operand),
    AtLeast(Operand),
    /// `A in B`: each of its values is one of B's, under the same key.
    Within(Operand),
    /// `A is latest`: an image with that tag, or with neither tag nor digest.
    IsLatest,
}

/// `a|b` for values, or `MOMENT(PATH)`. The path starts at the field that the check is about.
/// It can begin with `../`, and have `$key` for that field's own key.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Operand {
    Values(String),
    Fields { moment: Moment, levels_up: usize, path: Pattern },
}

#[derive(Clone, Copy)]
pub(super) enum Moment {
    /// `old`: as stored before the apply.
    Old,
    /// `new`: as stored afterwards. Defaults must not use it, or they could go in circles.
    New,
    /// `sent`: the same, before defaults are filled in.
    Sent,
    /// `live`: like `old`, but nothing while the object is being created.
    Live,
    /// `written`: what the manifest itself has.
    Written,
}

impl TryFrom<String> for Check {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let operand = |text: &str| Operand::try_from(text.to_owned());
        let words: Vec<&str> = text.split_whitespace().collect();
        let test = match words.get(1..) {
            Some([]) => Test::Exists,
            Some(["=", other]) => Test::Equals(operand(other)?),
            Some(["<", other]) => Test::Below(operand(other)?),
            Some([">=", other]) => Test::AtLeast(operand(other)?),
            Some(["in", other]) => Test::Within(operand(other)?),
            Some(["is", "latest"]) => Test::IsLatest,
            _ => return Err(format!("{text:?} is not a check")),
        };
        Ok(Self(operand(words[0])?, test))
    }
}

impl TryFrom<String> for Operand {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let Some((moment, path)) = text.strip_suffix(')').and_then(|text| text.split_once('('))
        else {
            return Ok(Self::Values(text));
        };
        let moment = match moment {
            "old" => Moment::Old,
            "new" => Moment::New,
            "sent" => Moment::Sent,
            "live" => Moment::Live,
            "written" => Moment::Written,
            _ => return Err(format!("{text:?} is not an operand")),
        };
        let (levels_up, path) = (path.matches("../").count(), path.trim_start_matches("../"));
        Ok(Self::Fields { moment, levels_up, path: path.to_owned().try_into()? })
    }
}

/// A value, and the nearest key above it.
pub(super) type Keyed<'a> = (Cow<'a, str>, Stored<'a>);

impl Check {
    pub fn holds<'a>(
        &'static self,
        values_of: impl Fn(&'static Operand) -> Vec<Keyed<'a>>,
    ) -> bool {
        let ours = values_of(&self.0);
        let any_pair = |other: &'static Operand, holds: &dyn Fn(Stored, Stored) -> bool| {
            let theirs = values_of(other);
            ours.iter().any(|(_, ours)| theirs.iter().any(|(_, theirs)| holds(*ours, *theirs)))
        };
        match &self.1 {
            Test::Exists => !ours.is_empty(),
            Test::Equals(other) => any_pair(other, &|a, b| a == b),
            Test::Below(other) => {
                any_pair(other, &|a, b| amounts(a, b).is_some_and(|(a, b)| a < b))
            }
            Test::AtLeast(other) => {
                any_pair(other, &|a, b| amounts(a, b).is_some_and(|(a, b)| a >= b))
            }
            Test::Within(other) => texts(&ours).is_subset(&texts(&values_of(other))),
            Test::IsLatest => ours.iter().any(|(_, image)| is_latest(*image)),
        }
    }
}

fn amounts(a: Stored, b: Stored) -> Option<(i128, i128)> {
    Some((a.quantity()?.billionths, b.quantity()?.billionths))
}

fn texts<'a>(values: &[Keyed<'a>]) -> HashSet<(Cow<'a, str>, Cow<'a, str>)> {
    let text = |value: &Stored<'a>| match value {
        Stored::Scalar(scalar) => scalar.to_text(),
        _ => Cow::default(),
    };
    values.iter().map(|(key, value)| (key.clone(), text(value))).collect()
}

fn is_latest(image: Stored) -> bool {
    let Stored::Scalar(Scalar::Str(image)) = image else { return false };
    let version = Image::parse(image).map(|image| (image.tag, image.digest));
    matches!(version, Some((Some("latest"), _) | (None, None)))
}
