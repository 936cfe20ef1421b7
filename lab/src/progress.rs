//! The progress bar of every long step.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar of `total` units of which `done` are behind it. It shows only on a terminal.
pub fn bar(done: u64, total: u64, units: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {units}, {{eta}} left {{msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}
