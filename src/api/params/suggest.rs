//! What somebody meant by a name that does not exist.

/// No name of ours is nearly this long, and measuring the distance to a huge one is slow.
pub(super) const LONGEST_NAME: usize = 40;
/// Parameters, and what other chess programs call them.
const SYNONYMS: [(&str, &[&str]); 13] = [
    (
        "movetime",
        &["time", "ms", "millis", "maxtime", "maxthinkingtime", "thinktime", "timelimit", "seconds"],
    ),
    ("multipv", &["lines", "pv", "pvs", "top", "variants", "variations"]),
    ("rules", &["variant", "chess960", "960"]),
    ("orientation", &["flip", "flipped", "color", "side", "perspective", "pov"]),
    ("level", &["skill", "skilllevel", "difficulty", "strength"]),
    ("elo", &["rating"]),
    ("fen", &["position", "board", "epd"]),
    ("pgn", &["game", "file"]),
    ("moves", &["history", "play", "uci", "san"]),
    ("depth", &["plies", "maxdepth"]),
    ("from", &["square"]),
    ("language", &["lang", "locale"]),
    ("size", &["width", "height"]),
];

/// The parameter among `known` that `name` stands for. A synonym is never taken for a slip in another name.
pub(crate) fn parameter<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let letters = name.replace(['_', '-'], "");
    match SYNONYMS.iter().find(|(meant, synonyms)| *meant == letters || synonyms.contains(&&*letters)) {
        Some((meant, _)) => known.iter().copied().find(|known| known == meant),
        None => nearest(name, known.iter().copied()),
    }
}

/// The name that `typed` is a slip of the fingers away from, if there is one.
pub(crate) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(LONGEST_NAME).collect();
    let distances = names.map(|name| (strsim::osa_distance(&typed, name), name));
    distances.filter(|&(slips, name)| slips <= (name.len() / 3).max(1)).min().map(|(_, name)| name)
}
