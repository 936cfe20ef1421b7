//! Types with few values, as strings.

use serde::{Serialize, Serializer};

use crate::ascii::Ascii;
use crate::chess::notation::Language;
use crate::chess::{Bitboard, CastlingSide, Claim, Color, Piece, Rules, Square};

/// Makes a type with few values a string enum, given its description, its values and each one's name.
/// `as` renames its schema, where the type's own name is taken.
#[doc(hidden)]
#[macro_export]
macro_rules! string_enum {
    ($type:ty $(as $schema:literal)?, $description:literal, $values:expr, $name:expr) => {
        const _: () = {
            use serde::{Deserialize, Deserializer, Serialize, Serializer};
            use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    serializer.serialize_str($name(*self))
                }
            }

            impl<'de> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $crate::scalars::choice(deserializer, || {
                        $values.into_iter().map(|value| (value, $name(value)))
                    })
                }
            }

            impl utoipa::PartialSchema for $type {
                fn schema() -> RefOr<Schema> {
                    let string =
                        ObjectBuilder::new().schema_type(Type::String).description(Some($description));
                    string.enum_values(Some($values.into_iter().map($name))).into()
                }
            }

            impl utoipa::ToSchema for $type {
                $(fn name() -> std::borrow::Cow<'static, str> {
                    $schema.into()
                })?
            }
        };
    };
}

string_enum!(Color, "A side.", Color::ALL, Color::name);
string_enum!(Piece, "A kind of piece.", Piece::ALL, Piece::name);
string_enum!(Square, "A square.", Bitboard::FULL, square_name);
string_enum!(Rules, "The rules of a game.", Rules::ALL.iter().copied(), Rules::name);
string_enum!(
    Language,
    "The language of piece letters, by its ISO 639-1 code.",
    Language::all(),
    Language::code
);
string_enum!(CastlingSide, "The wing that a king castles on.", CastlingSide::ALL, wing);
string_enum!(
    Claim,
    "A draw that can be claimed.",
    [Claim::FiftyMoves, Claim::ThreefoldRepetition],
    Claim::name
);

impl<const N: usize> Serialize for Ascii<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

fn square_name(square: Square) -> &'static str {
    const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                         a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    &NAMES[2 * square.index()..][..2]
}

fn wing(side: CastlingSide) -> &'static str {
    if side == CastlingSide::King { "king" } else { "queen" }
}
