//! Text to rows of cells, as RFC 4180 has it, with whichever separator the file uses.

use std::borrow::Cow;

use super::{Cell, extent};
use crate::text::{Parsed, Span};

/// In the order in which they win a tie. A comma may be a decimal mark, so the others come before it.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How many rows decide the separator.
const SAMPLED: usize = 60;

pub(super) struct Rows<'a> {
    text: &'a str,
    at: usize,
    /// A space stands for any run of spaces.
    pub separator: u8,
}

impl<'a> Rows<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        // Excel's way to state the separator.
        if let [b's', b'e', b'p', b'=', separator @ ..0x80, b'\r' | b'\n', ..] = *text.as_bytes() {
            return Self { text, at: 5, separator };
        }
        let score = |separator: u8| {
            let rows = Self { text, at: 0, separator }.take(SAMPLED).map_while(Result::ok);
            let widths: Vec<usize> = rows.map(|row| row.len()).collect();
            let split = widths.iter().filter(|&&width| width > 1).count();
            // A title or a name may hold a separator by chance, but then most rows do not.
            if 2 * split >= widths.len() { split } else { 0 }
        };
        let (scores, by_spaces) = (SEPARATORS.map(score), score(b' '));
        let best = scores.into_iter().max().unwrap_or(0);
        let separator = match scores.into_iter().position(|score| score > 0 && 4 * score >= 3 * best) {
            Some(index) => SEPARATORS[index],
            None if by_spaces > 0 => b' ',
            None => b',',
        };
        Self { text, at: 0, separator }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_spaces(&mut self) {
        while self.peek() == Some(b' ') {
            self.at += 1;
        }
    }

    fn cell(&mut self) -> Parsed<Cell<'a>> {
        self.skip_spaces();
        let (start, separator) = (self.at, self.separator);
        let is_end = |byte: u8| byte == separator || byte == b'\r' || byte == b'\n';
        if self.peek() != Some(b'"') {
            self.at += self.text[start..].bytes().position(is_end).unwrap_or(self.text.len() - start);
            let text = self.text[start..self.at].trim();
            return Ok(Cell { text: text.into(), span: Span::new(start, self.at) });
        }
        while self.peek() == Some(b'"') {
            let unclosed = || Span::new(start, start + 1).problem("this quote is never closed");
            self.at += 2 + self.text[self.at + 1..].find('"').ok_or_else(unclosed)?;
        }
        let (inside, span) = (self.text[start + 1..self.at - 1].trim(), Span::new(start, self.at));
        if separator != b' ' {
            self.skip_spaces();
        }
        if !self.peek().is_none_or(is_end) {
            return Err(Span::new(self.at, self.at).problem("a cell must end at its closing quote"));
        }
        Ok(Cell {
            text: if inside.contains('"') { Cow::Owned(inside.replace("\"\"", "\"")) } else { inside.into() },
            span,
        })
    }

    fn row(&mut self) -> Parsed<Vec<Cell<'a>>> {
        let mut cells = vec![self.cell()?];
        while self.peek() == Some(self.separator) {
            self.at += 1;
            cells.push(self.cell()?);
        }
        self.at += 1;
        Ok(cells)
    }
}

/// Gives the rows that hold anything.
impl<'a> Iterator for Rows<'a> {
    type Item = Parsed<Vec<Cell<'a>>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            let row = self.row();
            if !row.as_ref().is_ok_and(|row| extent(row) == 0) {
                return Some(row);
            }
        }
        None
    }
}
