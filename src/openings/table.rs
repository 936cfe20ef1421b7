//! Reading a tab-separated table of openings.

use super::Opening;
use crate::chess::Position;
use crate::chess::notation::split_moves;
use crate::chess::notation::text::quoted;

/// Each row's last position and its name, or the number of the first bad line and its fault.
pub(super) fn read(text: &str) -> Result<Vec<(Position, Opening)>, (usize, String)> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let Some((number, header)) = lines.next() else { return Ok(Vec::new()) };
    let columns = Columns::of(header).map_err(|cause| (number, cause))?;
    lines.map(|(number, line)| columns.row(line).map_err(|cause| (number, cause))).collect()
}

/// Where each field stands. Lichess's generated files have more columns than its sources do.
struct Columns {
    eco: usize,
    name: usize,
    pgn: usize,
}

impl Columns {
    fn of(header: &str) -> Result<Self, String> {
        let find = |column: &str| {
            let index = fields(header).position(|field| field.eq_ignore_ascii_case(column));
            index.ok_or_else(|| {
                format!("The header has no '{column}' column: expected eco, name and pgn, with tabs between.")
            })
        };
        Ok(Self { eco: find("eco")?, name: find("name")?, pgn: find("pgn")? })
    }

    fn row(&self, line: &str) -> Result<(Position, Opening), String> {
        let field = |index: usize, column: &str| {
            let text = fields(line).nth(index).filter(|text| !text.is_empty());
            text.ok_or_else(|| format!("The '{column}' column is missing or empty."))
        };
        let (eco, name, pgn) = (field(self.eco, "eco")?, field(self.name, "name")?, field(self.pgn, "pgn")?);
        if !matches!(eco.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', ..]) {
            return Err(format!("{} is not an ECO code, A00 to E99.", quoted(eco)));
        }
        Ok((position_after(pgn)?, Opening { eco: eco.into(), name: name.into(), plies: 0 }))
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    // Spreadsheets put quotes round a field that holds a comma, as many names do.
    line.split('\t')
        .map(str::trim)
        .map(|field| field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field))
}

fn position_after(moves: &str) -> Result<Position, String> {
    let texts = split_moves(moves, None);
    if texts.is_empty() {
        return Err(format!("{} has no moves.", quoted(moves)));
    }
    (1..).zip(texts).try_fold(Position::initial(), |position, (ply, text)| match position.parse_move(&text) {
        Ok(mv) => Ok(position.after(mv)),
        Err(error) => Err(format!("Ply {ply}, {}: {error}", quoted(&text))),
    })
}
