//! Amounts such as `500m` and `1Gi`.

const DECIMAL_UNITS: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_UNITS: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const ONE: i128 = 1_000_000_000;

/// Two are equal if the API server prints them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quantity {
    pub billionths: i128,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    /// `None` also for a negative amount, which no field takes, and for one beyond any use.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('+').unwrap_or(text);
        let is_in_number = |next: char| next.is_ascii_digit() || next == '.';
        let (number, unit) =
            text.split_at(text.len() - text.trim_start_matches(is_in_number).len());
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: u128 = [whole, fraction].concat().parse().ok()?;

        let (factor, exponent, notation) = scale(unit)?;
        let exponent = exponent.checked_add(9 - i32::try_from(fraction.len()).ok()?)?;
        let (digits, power) =
            (digits.checked_mul(factor)?, 10_u128.checked_pow(exponent.unsigned_abs())?);
        let billionths =
            if exponent < 0 { digits.div_ceil(power) } else { digits.checked_mul(power)? };
        Some(Self::new(billionths.try_into().ok()?, notation))
    }

    /// An amount that needs no unit is printed alike in every notation.
    fn new(billionths: i128, notation: Notation) -> Self {
        let has_unit = match notation {
            _ if billionths == 0 => false,
            Notation::Decimal => false,
            Notation::Binary => billionths % (1024 * ONE) == 0,
            Notation::Exponent => billionths % ONE != 0 || billionths % (1000 * ONE) == 0,
        };
        Self { billionths, notation: if has_unit { notation } else { Notation::Decimal } }
    }

    /// Rounds up, as the server does with requests and limits.
    pub fn in_thousandths(self) -> Self {
        let rest = self.billionths.wrapping_neg().rem_euclid(ONE / 1000);
        Self::new(self.billionths.saturating_add(rest), self.notation)
    }
}

/// A unit as a factor and a power of ten.
fn scale(unit: &str) -> Option<(u128, i32, Notation)> {
    if let Some((_, power)) = DECIMAL_UNITS.into_iter().zip(-3..).find(|(name, _)| *name == unit) {
        return Some((1, 3 * power, Notation::Decimal));
    }
    if let Some((_, power)) = BINARY_UNITS.into_iter().zip(1..).find(|(name, _)| *name == unit) {
        return Some((1024_u128.pow(power), 0, Notation::Binary));
    }
    Some((1, unit.strip_prefix(['e', 'E'])?.parse().ok()?, Notation::Exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Quantity {
        Quantity::parse(text).unwrap()
    }

    #[test]
    fn spellings_of_one_notation_are_equal() {
        for (a, b) in
            [("0.3", "300m"), ("1.5Gi", "1536Mi"), ("1.5Ki", "1536"), ("1e0", "+1."), ("0Gi", "0")]
        {
            assert_eq!(parse(a), parse(b), "{a}");
        }
        assert_eq!(parse("0.0001").in_thousandths(), parse("1m"));
    }

    #[test]
    fn another_notation_is_the_same_amount_printed_otherwise() {
        for (a, b) in [("1Gi", "1073741824"), ("1e3", "1k"), ("1E-3", "1m")] {
            assert_eq!(parse(a).billionths, parse(b).billionths, "{a}");
            assert_ne!(parse(a), parse(b), "{a}");
        }
    }

    #[test]
    fn other_text_is_no_quantity() {
        for text in
            ["", ".", "Gi", "1GB", "1.2.3", "-1", "50%", "1e2147483647", "1e-2147483648", "${CPU}"]
        {
            assert_eq!(Quantity::parse(text), None, "{text}");
        }
    }
}
