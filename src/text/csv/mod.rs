//! Tables as people and spreadsheets save them.
//!
//! [`split`] finds the separator and the cells. This file finds the header below any titles, and checks that the rows
//! are even. [`numbers`] reads a cell both ways, and the file as a whole settles which decimal mark it uses.

#![cfg_attr(not(feature = "tool"), allow(dead_code, reason = "the library alone only writes tables"))]

mod numbers;
mod split;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt::{Display, Write};

use super::{Parsed, Span};
use numbers::readings;

#[derive(Clone, Debug)]
pub(crate) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

impl Cell<'_> {
    pub(crate) fn is_number(&self) -> bool {
        readings(&self.text) != [None; 2]
    }
}

#[derive(Debug)]
pub(crate) struct Table<'a> {
    /// A cell for each column, or none if the file names no columns. A name may be empty.
    pub header: Vec<Cell<'a>>,
    /// At least one, and all of the same length.
    pub rows: Vec<Vec<Cell<'a>>>,
    /// Which of a cell's two readings holds, if anything in the file tells.
    decimal_mark: Option<usize>,
    separator: u8,
}

impl<'a> Table<'a> {
    pub(crate) fn parse(text: &'a str) -> Parsed<Self> {
        let rows = split::Rows::of(text);
        let (separator, mut rows) = (rows.separator, rows.collect::<Parsed<Vec<_>>>()?);
        let header = take_header(&mut rows);
        rows.retain(|row| !is_comment(row));
        let Some(first) = rows.first() else {
            let span = header.first().map_or(Span::default(), |cell| cell.span);
            return Err(span.problem("this table has no rows of numbers"));
        };
        let (width, model) = if header.is_empty() { (extent(first), "first row") } else { (header.len(), "header") };
        if let Some(row) = rows.iter().find(|row| row.len() < width || extent(row) > width) {
            let (span, count) = (Span::new(row[0].span.start, row[row.len() - 1].span.end), extent(row));
            let plural = if count == 1 { "" } else { "s" };
            let remedy = match count > width {
                true if separator == b',' => {
                    "remove the extra ones; if commas are decimal marks, separate cells by `;`"
                }
                true => "remove the extra ones, or name their columns",
                false => "fill in the missing ones, or remove the row",
            };
            return Err(span
                .problem(format!("this row has {count} cell{plural}, but the {model} has {width}"))
                .remedy(remedy));
        }
        rows.iter_mut().for_each(|row| row.truncate(width));
        let mut marks = rows.iter().flatten().filter_map(|cell| match readings(&cell.text) {
            [Some(_), None] => Some(0),
            [None, Some(_)] => Some(1),
            _ => None,
        });
        let decimal_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));
        let mut table = Self { header, rows, decimal_mark, separator };
        table.drop_empty_columns();
        Ok(table)
    }

    /// A table need not start in a sheet's first column, and a column may have been named but never used.
    fn drop_empty_columns(&mut self) {
        let is_used = |column: usize| self.rows.iter().any(|row| !row[column].text.is_empty());
        let used: Vec<bool> = (0..self.width()).map(is_used).collect();
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            let mut used = used.iter();
            row.retain(|_| used.next() == Some(&true));
        }
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// The column of that name. Case matters only where it tells two apart.
    pub(crate) fn column(&self, name: &str) -> Parsed<usize> {
        let all = |is_same: fn(&str, &str) -> bool| {
            (0..self.header.len()).filter(move |&at| is_same(&self.header[at].text, name))
        };
        let is_exact = all(|a, b| a == b).next().is_some();
        let mut found = all(if is_exact { |a, b| a == b } else { |a, b| a.to_lowercase() == b.to_lowercase() });
        let span = self.header.first().unwrap_or(&self.rows[0][0]).span;
        match (found.next(), found.next()) {
            (Some(column), None) => Ok(column),
            (_, Some(second)) => Err(self.header[second].span.problem(format!("two columns are called `{name}`"))),
            _ if self.header.is_empty() => Err(span.problem(format!("no row of names says which column is `{name}`"))),
            _ => Err(span.unknown("column", name, self.header.iter().map(|cell| &*cell.text))),
        }
    }

    /// A cell of this table as a finite number.
    pub(crate) fn number(&self, cell: &Cell) -> Parsed<f64> {
        let Cell { text, span } = cell;
        let (point, comma) = match readings(text) {
            [Some(point), Some(comma)] if point != comma => (point, comma),
            [Some(number), _] | [_, Some(number)] => return Ok(number),
            _ if text.is_empty() => {
                return Err(span.problem("this cell is empty").remedy("fill it in, or remove the row"));
            }
            _ => return Err(span.problem("expected a number").remedy("write it as in -1.5, with no unit")),
        };
        match (self.decimal_mark, self.separator == b';', text.contains(',')) {
            (Some(0), ..) | (None, false, false) => Ok(point),
            (Some(_), ..) | (None, true, true) => Ok(comma),
            _ => {
                let remedy = "save the numbers without thousands separators, or with other than three decimals";
                Err(span.problem(format!("`{text}` could be {point} or {comma}")).remedy(remedy))
            }
        }
    }
}

/// How many cells a row has, without the empty ones at its end.
fn extent(row: &[Cell]) -> usize {
    row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}

/// A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, must not pass for comments.
fn is_comment(row: &[Cell]) -> bool {
    let is_error = |rest: &str| rest.chars().all(|letter| letter.is_ascii_uppercase() || "/0!?#".contains(letter));
    row[0].text.strip_prefix('#').is_some_and(|rest| !is_error(rest) || !row.iter().any(Cell::is_number))
}

/// Removes the rows above the data. The header is the last of the widest of those that hold no number.
fn take_header<'a>(rows: &mut Vec<Vec<Cell<'a>>>) -> Vec<Cell<'a>> {
    let filled = |row: &[Cell]| row.iter().filter(|cell| !cell.text.is_empty()).count();
    let has_numbers = |row: &[Cell]| row.iter().any(Cell::is_number) && !is_comment(row);
    let mut widths: Vec<usize> = rows.iter().filter(|row| has_numbers(row)).take(200).map(|row| filled(row)).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let above = rows.iter().position(|row| has_numbers(row) && filled(row) >= usual).unwrap_or(rows.len());
    let names = (0..above).filter(|&at| !rows[at].iter().any(Cell::is_number) && 2 * filled(&rows[at]) > usual);
    let Some(at) = names.max_by_key(|&at| filled(&rows[at]).min(usual)) else {
        rows.drain(..rows.iter().position(|row| has_numbers(row)).unwrap_or(0));
        return Vec::new();
    };
    let mut header = rows.drain(..=at).next_back().unwrap_or_default();
    header.truncate(extent(&header));
    if let Some(name) = header[0].text.strip_prefix('#').map(|name| name.trim_start().to_owned()) {
        header[0].text = name.into();
    }
    header
}

/// Adds a line with commas between the cells.
pub(crate) fn write_row(text: &mut String, cells: impl IntoIterator<Item = impl Display>) {
    for (index, cell) in cells.into_iter().enumerate() {
        let cell = cell.to_string();
        let cell =
            if cell.contains([',', ';', '"', '|', ' ']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell };
        let _ = write!(text, "{}{cell}", if index == 0 { "" } else { "," });
    }
    text.push('\n');
}
