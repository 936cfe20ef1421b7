//! The position, the rules and the language that a game starts with.

use super::token::Token;
use super::{ErrorKind, tag};
use crate::chess::notation::fen::is_plainly_chess960;
use crate::chess::notation::game_language::replay;
use crate::chess::notation::text::quoted;
use crate::chess::notation::{Fen, Language, SyntaxError, Warning};
use crate::chess::{Color, Position, Rules};

/// A tag's name, and what is wrong with its value.
type BadTag = (&'static str, Box<ErrorKind>);

/// What the tags and the caller say. The moves settle the rest.
pub(super) struct Start {
    position: Position,
    warnings: Vec<Warning>,
    /// The same as Chess960, if no rules are named and its castling rights would hold only there.
    shuffled: Option<Position>,
    language: Option<Language>,
}

impl Start {
    pub(super) fn new(
        tags: &[(String, String)],
        rules: Option<Rules>,
        language: Option<Language>,
    ) -> Result<Self, BadTag> {
        let rules = if rules.is_some() { rules } else { rules_of(tags)? };
        let at = |position, warnings| Self { position, warnings, shuffled: None, language };
        let Some(text) = fen_tag(tags) else {
            return Ok(at(Position::initial_under(rules.unwrap_or_default()), Vec::new()));
        };
        let fen: Fen = text.parse().map_err(|error| ("FEN", Box::new(ErrorKind::Syntax(error))))?;
        let (position, warnings) =
            fen.resolve(rules.unwrap_or_default()).map_err(|error| ("FEN", Box::new(error.into())))?;
        Ok(match fen.only_as_chess960().filter(|_| rules.is_none()) {
            Some(shuffled) if is_plainly_chess960(text, &shuffled) => {
                at(shuffled, vec![Warning::Chess960Assumed])
            }
            shuffled => Self { shuffled, ..at(position, warnings) },
        })
    }

    /// The position and the language under which the first `tokens` of the movetext can be played.
    pub(super) fn settle<'a>(
        self,
        tokens: impl Iterator<Item = &'a Token>,
    ) -> Result<(Position, Language, Vec<Warning>), SyntaxError> {
        let plies = main_line(tokens, self.position.turn());
        let language = |start| self.language.map_or_else(|| Language::of_game(&start, &plies), Ok);
        let legal_plies =
            |start| language(start).map_or(0, |language| replay(&start, &plies, Some(language)).0.len());
        let (position, mut warnings) = match self.shuffled {
            Some(shuffled) if legal_plies(shuffled) > legal_plies(self.position) => {
                (shuffled, vec![Warning::Chess960Assumed])
            }
            _ => (self.position, self.warnings),
        };
        let language = language(position)?;
        if self.language.is_none() {
            warnings.extend(language.doubt(&position, &plies));
        }
        Ok((position, language, warnings))
    }
}

/// The text of each ply outside the variations, with a null move where White's is left out.
fn main_line<'a>(tokens: impl Iterator<Item = &'a Token>, first: Color) -> Vec<&'a str> {
    let (mut plies, mut depth) = (Vec::new(), 0_usize);
    for token in tokens {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Pass if depth == 0 => plies.push("--"),
            Token::Move(mv) if depth == 0 => {
                let is_whites_turn = (plies.len() + first.index()).is_multiple_of(2);
                plies.extend((mv.marked_as_black && is_whites_turn).then_some("--"));
                plies.push(&mv.text);
            }
            _ => {}
        }
    }
    plies
}

/// The rules that the `Variant` tag names, if it does.
fn rules_of(tags: &[(String, String)]) -> Result<Option<Rules>, BadTag> {
    // Lichess calls any set-up game "From Position", and lets it castle as in Chess960.
    let names_rules = |variant: &&str| !matches!(simplified(variant).as_str(), "fromposition" | "setup");
    let Some(variant) = tag::find(tags, "Variant").filter(names_rules) else { return Ok(None) };
    rules_named(variant).map(Some).map_err(|error| ("Variant", Box::new(error.into())))
}

fn simplified(variant: &str) -> String {
    let name: String = variant.chars().filter(|symbol| symbol.is_alphanumeric()).collect();
    name.to_lowercase().replace("chess", "")
}

/// The rules that the value of a `Variant` tag names.
pub fn rules_named(variant: &str) -> Result<Rules, SyntaxError> {
    match simplified(variant).as_str() {
        "" | "standard" | "normal" | "orthodox" | "regular" | "fromposition" | "setup" | "odds" => {
            Ok(Rules::Standard)
        }
        // Some servers give the pace of play here.
        "classical" | "classic" | "rapid" | "blitz" | "bullet" | "lightning" | "untimed" => {
            Ok(Rules::Standard)
        }
        "960" | "fischerandom" | "fischerrandom" | "fischer" | "frc" | "dfrc" | "wildfr" | "freestyle" => {
            Ok(Rules::Chess960)
        }
        "auto" => Ok(Rules::Autochess),
        _ => Err(SyntaxError(format!(
            "The variant {} is not played here: only standard chess, Chess960 and Autochess are.",
            quoted(variant)
        ))),
    }
}

/// The `FEN` tag's value, unless it is only a placeholder.
pub(super) fn fen_tag(tags: &[(String, String)]) -> Option<&str> {
    tag::find(tags, "FEN").filter(|fen| !matches!(fen.trim(), "" | "?" | "-"))
}
