//! Types with few values, as strings. The library's own are described here, as it knows nothing of serde.

use serde::{Serialize, Serializer};

use crate::api::answer::Format;
use crate::ascii::Ascii;
use crate::chess::notation::Language;
use crate::chess::{Bitboard, CastlingSide, Claim, Color, Piece, Rules, Square};
use crate::explain::{
    Cause, Change, Classification, Draw, EffectKind, EndingKind, FactorKind, Feature, FlawKind, Judgement,
    MotifKind, PatternKind, PlanKind, StructureKind, Verdict,
};
use crate::puzzle::{Goal, Progress, Theme};
use crate::review::{Habit, Phase};

/// Makes a type with few values a string enum, given its description, its values and each one's name.
/// `as` renames its schema, where the type's own name is taken.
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
                    $crate::api::choice(deserializer, || {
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
pub(crate) use string_enum;

string_enum!(
    Format,
    "`json`, or `text` for a bare answer that suits shell scripts. Errors are always JSON.",
    [Format::Json, Format::Text],
    |format| ["json", "text"][format as usize]
);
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
string_enum!(
    Judgement,
    "How bad a move is.",
    [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder],
    Judgement::name
);
string_enum!(Cause, "Why a move is bad.", Cause::ALL.iter().copied(), Cause::name);
string_enum!(
    MotifKind,
    "A tactical idea, by the name of Lichess's puzzle theme.",
    MotifKind::all(),
    MotifKind::name
);
string_enum!(
    EffectKind,
    "Something useful that a move does.",
    EffectKind::ALL.iter().copied(),
    EffectKind::name
);
string_enum!(FlawKind, "An oversight or a concession.", FlawKind::ALL.iter().copied(), FlawKind::name);
string_enum!(Draw, "How a line ends in a draw.", Draw::ALL.iter().copied(), Draw::name);
string_enum!(
    Classification,
    "The one word for a move.",
    Classification::ALL.iter().copied(),
    Classification::name
);
string_enum!(Verdict as "Standing", "How a position stands.", Verdict::ALL.iter().copied(), Verdict::name);
string_enum!(
    FactorKind,
    "A heading under which a position is judged.",
    FactorKind::ALL.iter().copied(),
    FactorKind::name
);
string_enum!(Feature, "What exactly is on the board.", Feature::ALL.iter().copied(), Feature::name);
string_enum!(
    Change,
    "How a feature comes to differ between two lines.",
    Change::ALL.iter().copied(),
    Change::name
);
string_enum!(PatternKind, "A shape on the board.", PatternKind::ALL.iter().copied(), PatternKind::name);
string_enum!(PlanKind, "A kind of plan.", PlanKind::ALL.iter().copied(), PlanKind::name);
string_enum!(StructureKind, "A pawn structure.", StructureKind::ALL.iter().copied(), StructureKind::name);
string_enum!(EndingKind, "A textbook ending.", EndingKind::ALL.iter().copied(), EndingKind::name);
string_enum!(Habit, "A kind of lapse.", Habit::ALL.iter().copied(), Habit::name);
string_enum!(Phase, "A stage of a game.", Phase::ALL, Phase::name);
string_enum!(Goal, "What a puzzle's solver has to do.", Goal::ALL.iter().copied(), Goal::name);
string_enum!(Progress as "Attempt", "How an attempt at a puzzle stands.", Progress::ALL.iter().copied(), Progress::name);
string_enum!(Theme, "What a puzzle is about.", Theme::ALL.iter().copied(), Theme::name);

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
