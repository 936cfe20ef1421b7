//! The numbers that `lab review rating` fits. It prints this file.

use super::{CONTEXTS, FACTS};

/// What each fact adds to a move's score, in each context.
pub(super) const WEIGHTS: [[f64; CONTEXTS]; FACTS] = [
    [2099.4, 72.2, -535.8],
    [612.2, 270.0, -499.9],
    [845.7, 472.3, 206.3],
    [-58.6, -361.0, 996.3],
    [458.3, -102.5, -22.4],
    [-437.4, -227.6, -89.0],
    [-999.5, 28.6, 294.9],
    [-165.3, -833.5, 911.1],
    [87.8, -508.4, 441.1],
    [651.1, -494.3, 441.5],
    [-270.9, -276.0, -170.5],
    [-13.7, -404.5, 281.9],
    [-607.4, 272.8, 861.8],
];
/// The standard deviation of one move's score.
pub(super) const MOVE_SCATTER: f64 = 1661.0;
/// The players of the training games in each band of ratings, and ten more.
pub(super) const POPULATION: [u32; 13] =
    [10, 497, 8209, 11127, 14144, 28290, 26272, 5161, 6939, 3449, 1245, 161, 10];
