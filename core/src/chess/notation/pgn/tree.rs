//! A game's moves, comments and variations, for a program to walk.

use super::PgnGame;
use super::game::{Item, Note};
use crate::chess::{Move, Position};

/// A move of the main line or of a variation, as [`PgnGame::tree`] lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeMove<'a> {
    /// The index in the list of the move before it, or `None` if it is played from the start.
    pub parent: Option<usize>,
    /// The position that it is played in.
    pub position: Position,
    /// The move, which may be a [null move](Move::is_null).
    pub mv: Move,
    /// Its glyphs, by their `$` numbers.
    pub nags: &'a [u16],
    /// The comments that open the variation, if this is its first move.
    pub comments_before: Vec<&'a str>,
    /// The comments after it.
    pub comments: Vec<&'a str>,
}

impl PgnGame {
    /// The comments before the first move.
    pub fn preface(&self) -> &[String] {
        &self.preface
    }

    /// Every move in the order of reading, variations included. Of the moves with one parent, the first
    /// goes on with the parent's line, and the others start variations. The list is flat, so that no
    /// depth of nesting can overflow a stack.
    ///
    /// ```
    /// use autochess::chess::notation::pgn::PgnGame;
    ///
    /// let pgn: PgnGame = "1. e4 e5 (1... c5 {sharper}) 2. Nf3 *".parse()?;
    /// let tree = pgn.tree();
    /// let parents: Vec<_> = tree.iter().map(|node| node.parent).collect();
    /// assert_eq!(parents, [None, Some(0), Some(0), Some(1)]);
    /// assert_eq!(tree[2].position.san(tree[2].mv), "c5");
    /// assert_eq!(tree[2].comments, ["sharper"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tree(&self) -> Vec<TreeMove<'_>> {
        let mut tree = Vec::new();
        let mut parent = None;
        for ((position, mv), notes) in self.game.start().along(self.game.moves()).zip(&self.notes) {
            let index = tree.len();
            tree.push(TreeMove::new(parent, position, mv, &notes.nags));
            for note in &notes.list {
                match note {
                    Note::Comment(text) => tree[index].comments.push(text),
                    Note::Variation(items) => add_variation(&mut tree, index, items),
                }
            }
            parent = Some(index);
        }
        tree
    }
}

impl<'a> TreeMove<'a> {
    fn new(parent: Option<usize>, position: Position, mv: Move, nags: &'a [u16]) -> Self {
        Self { parent, position, mv, nags, comments_before: Vec::new(), comments: Vec::new() }
    }
}

/// Where a variation has got to.
#[derive(Clone, Copy)]
enum Place {
    /// Before its first move, which stands in for this one.
    InsteadOf(usize),
    After(usize),
}

fn add_variation<'a>(tree: &mut Vec<TreeMove<'a>>, instead_of: usize, items: &'a [Item]) {
    let mut place = Place::InsteadOf(instead_of);
    let mut outer = Vec::new();
    let mut opening_comments = Vec::new();
    for item in items {
        match (item, place) {
            (Item::Move(mv, nags), _) => {
                let (parent, position) = match place {
                    Place::InsteadOf(other) => (tree[other].parent, tree[other].position),
                    Place::After(last) => (Some(last), tree[last].position.after(tree[last].mv)),
                };
                let mv = mv.or_else(|| position.null_move()).expect("the reader takes no pass in check");
                let comments_before = std::mem::take(&mut opening_comments);
                place = Place::After(tree.len());
                tree.push(TreeMove { comments_before, ..TreeMove::new(parent, position, mv, nags) });
            }
            (Item::Comment(text), Place::InsteadOf(_)) => opening_comments.push(text.as_str()),
            (Item::Comment(text), Place::After(last)) => tree[last].comments.push(text),
            (Item::Open, Place::InsteadOf(last) | Place::After(last)) => {
                outer.push(place);
                place = Place::InsteadOf(last);
            }
            (Item::Close, _) => place = outer.pop().unwrap_or(place),
        }
    }
}
