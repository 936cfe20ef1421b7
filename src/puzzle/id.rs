//! A puzzle's id: `p`, a version, the puzzle's bits in base 32, and a checksum.

use std::str::FromStr;

use super::{Puzzle, bits};

/// Crockford's digits, which have none of i, l, o and u.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const DIGIT_BITS: usize = 5;
/// As digits: `p`, and the version.
const PREFIX: [u8; 2] = [22, 1];
const CHECKSUM_DIGITS: usize = 4;
/// The largest prime that fits those digits. Any one wrong digit, and any two swapped, change the remainder by it.
const MODULUS: u32 = 1_048_573;

/// Why a text is not a puzzle's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdError {
    /// It does not begin as ids do.
    #[error("This is not a puzzle's id: those begin with p1, and have some 45 letters and digits.")]
    Foreign,
    /// It begins as one, but its checksum or its contents are wrong.
    #[error("This id is damaged: a character of it is missing, added or changed.")]
    Damaged,
    /// It is whole, but of a version that this build does not know.
    #[error("This id was made by a later version of Autochess.")]
    LaterVersion,
}

fn checksum(digits: &[u8]) -> impl Iterator<Item = u8> + use<> {
    let shifted = digits.iter().copied().chain([0; CHECKSUM_DIGITS]);
    let remainder =
        shifted.fold(0, |remainder, digit| (remainder << DIGIT_BITS | u32::from(digit)) % MODULUS);
    (0..CHECKSUM_DIGITS).rev().map(move |place| (remainder >> (DIGIT_BITS * place) & 31) as u8)
}

fn written(mut digits: Vec<u8>) -> String {
    digits.extend(checksum(&digits));
    digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect()
}

/// In either case, and with the letters that look like 0 and 1 taken for those.
fn digit(symbol: u8) -> Option<u8> {
    let symbol = match symbol.to_ascii_lowercase() {
        b'o' => b'0',
        b'i' | b'l' => b'1',
        symbol => symbol,
    };
    DIGITS.iter().position(|&digit| digit == symbol).map(|digit| digit as u8)
}

impl Puzzle {
    /// Letters and digits that hold the whole puzzle. [`str::parse`] reads them, in this version and every later one.
    pub fn id(&self) -> String {
        written(PREFIX.into_iter().chain(bits::write(self).groups(DIGIT_BITS)).collect())
    }
}

impl FromStr for Puzzle {
    type Err = IdError;

    fn from_str(id: &str) -> Result<Self, IdError> {
        let looks_like_one = id.bytes().map(digit).take(PREFIX.len()).eq(PREFIX.map(Some));
        let unreadable = if looks_like_one { IdError::Damaged } else { IdError::Foreign };
        let digits: Vec<_> = id.bytes().map(digit).collect::<Option<_>>().ok_or(unreadable)?;
        let (checked, _) = digits
            .split_last_chunk::<CHECKSUM_DIGITS>()
            .filter(|(checked, sum)| checksum(checked).eq(**sum))
            .ok_or(unreadable)?;
        match checked {
            [_, _, body @ ..] if looks_like_one => bits::read(body, DIGIT_BITS).ok_or(unreadable),
            &[letter, version, ..] if letter == PREFIX[0] && version > PREFIX[1] => {
                Err(IdError::LaterVersion)
            }
            _ => Err(unreadable),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Collection;

    #[test]
    fn a_whole_id_of_another_version_is_not_called_damaged() {
        assert_eq!(written(vec![PREFIX[0], 2, 7, 7, 7]).parse::<Puzzle>(), Err(IdError::LaterVersion));
    }

    #[test]
    fn forged_ids_with_a_right_checksum_open_or_are_refused() {
        let (mut random, mut opened) = (fastrand::Rng::with_seed(1), 0);
        for puzzle in Collection::embedded().choose(None, &[], 100, 1) {
            let body: Vec<_> = bits::write(&puzzle).groups(DIGIT_BITS).collect();
            for _ in 0..100 {
                let mut forged = body.clone();
                forged[random.usize(..body.len())] = random.u8(..32);
                forged.resize_with(body.len() + random.usize(..2) * random.usize(..12), || random.u8(..32));
                if let Ok(forged) = written([&PREFIX[..], &forged].concat()).parse::<Puzzle>() {
                    opened += 1;
                    let solution = forged.solution();
                    assert!(!forged.themes().is_empty() && !solution.to_string().is_empty());
                    assert!(matches!(forged.judge(&solution.moves), Ok(Some(_))));
                }
            }
        }
        assert!(opened > 100, "only {opened} opened");
    }
}
