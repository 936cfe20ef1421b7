//! English sentences, made only from the public fields of what they describe.

mod achievements;
mod approval;
mod assessment;
mod audience;
mod books;
mod criticism;
mod effects;
mod factors;
mod flaws;
mod gist;
mod hints;
mod idea;
mod line;
mod motifs;
mod obvious_reply;
mod patterns;
mod plans;
mod purpose;
mod spoils;
mod survey;
mod tactics;
mod words;

pub use self::audience::Audience;
pub(crate) use self::words::{list, side};
