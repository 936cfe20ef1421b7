//! The names of the files and ranks as pen strokes, so that a picture needs no font.
//!
//! Each fits a box 8 wide, with its top at 0 and its baseline at 13.

use crate::chess::{File, Rank};

pub(super) fn file(file: File) -> &'static str {
    [
        "M1 5q1-1 3-1 3 0 3 3v6m0-5H4Q.5 8 .5 10.5T3.5 13Q6 13 7 11",
        "M.5 0v13m0-4.5a3.7 4.5 0 1 1 0 .1",
        "M7.2 5.5a3.9 4.5 0 1 0 0 6",
        "M7.5 0v13m0-4.5a3.7 4.5 0 1 0 0 .1",
        "M.3 8.3h7.4a3.7 4.5 0 1 0-.8 3",
        "M7 0H6Q3.5 0 3.5 2.5V13M1 4.5h5.5",
        "M7.5 4v9q0 3.5-3.7 3.5-1.8 0-2.8-1M7.5 8.2a3.6 4.2 0 1 0 0 .1",
        "M.5 0v13m0-5.5Q1.5 4 4.3 4t3 3.5V13",
    ][file.index()]
}

pub(super) fn rank(rank: Rank) -> &'static str {
    [
        "m1.5 2.5 3.5-2.5v13",
        "M.5 3Q1 0 4 0t3.5 3.3Q7.5 5.5 5 8L.3 13H8",
        "M.5 2Q1.5 0 4 0q3.3 0 3.3 3.1T3.5 6.2Q7.8 6.2 7.8 9.6T4 13Q1 13 .2 11",
        "M6.5 13V0L0 9.3h8.5",
        "M7.3 0H1.5L.8 6Q2 4.8 4 4.8q3.8 0 3.8 4.1T4 13Q1.2 13 .3 11",
        "M6.8 .7Q5.8 0 4.5 0 .2 0 .2 8.8a3.8 4.1 0 1 1 0 .1",
        "M.3 0h7.5L2.5 13",
        "M4 6a3.3 3 0 1 1 .1 0 3.8 3.5 0 1 1-.1 0",
    ][rank.index()]
}
