//! Types with few values, as strings. Those of the layers below are described here, since they know nothing of serde.

use autochess_core::string_enum;

use crate::api::answer::Format;
use crate::explain::{
    AchievementKind, Cause, Change, Classification, Draw, EffectKind, EndingKind, FactorKind, Feature,
    FlawKind, Judgement, MotifKind, PatternKind, PlanKind, StructureKind, Verdict,
};
use crate::puzzle::{Goal, Progress, Theme};
use crate::review::{Habit, Phase};

string_enum!(
    Format,
    "`json`, or `text` for a bare answer that suits shell scripts. Errors are always JSON.",
    [Format::Json, Format::Text],
    |format| ["json", "text"][format as usize]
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
string_enum!(
    AchievementKind,
    "Something that a side brings about in a line.",
    AchievementKind::ALL.iter().copied(),
    AchievementKind::name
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
