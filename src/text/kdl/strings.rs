//! Quoted strings: plain or raw, on one line or several.

use super::cursor::{Cursor, is_newline, is_space};
use crate::text::{Parsed, Span};

/// One line of a string.
#[derive(Default)]
struct Line {
    text: String,
    /// How many bytes at its start are space that was not written as an escape, and so may be indentation.
    indent: usize,
}

impl Line {
    fn is_blank(&self) -> bool {
        self.indent == self.text.len()
    }
}

impl Cursor<'_> {
    pub(super) fn string(&mut self) -> Parsed<String> {
        let start = self.at;
        let hashes = self.take_while(|c| c == '#');
        let is_multiline = self.rest().starts_with("\"\"\"");
        let quotes = if is_multiline { "\"\"\"" } else { "\"" };
        self.eat(quotes);
        let (opening, closing) = (self.since(start), format!("{quotes}{hashes}"));
        if is_multiline && !self.newline() {
            return Err(opening.problem("a line break must follow `\"\"\"`"));
        }
        let unclosed = || opening.problem("this string is never closed").remedy(format!("end it with {closing}"));
        let (mut lines, mut line) = (Vec::new(), Line::default());
        while !self.close(quotes, hashes.len()) {
            if is_multiline && self.newline() {
                lines.push(std::mem::take(&mut line));
                continue;
            }
            match self.advance().filter(|&c| !is_newline(c)).ok_or_else(unclosed)? {
                '\\' if hashes.is_empty() => line.text.extend(self.escape()?),
                c => {
                    line.indent += if is_space(c) && line.is_blank() { c.len_utf8() } else { 0 };
                    line.text.push(c);
                }
            }
        }
        if is_multiline { dedent(&lines, &line, self.since(start)) } else { Ok(line.text) }
    }

    /// Counts the hashes one by one, so that a near miss costs no more than its own length.
    fn close(&mut self, quotes: &str, hashes: usize) -> bool {
        let mut ahead = *self;
        let closed = ahead.eat(quotes) && (0..hashes).all(|_| ahead.eat("#"));
        if closed {
            *self = ahead;
        }
        closed
    }

    /// Reads what follows a backslash. Escaped whitespace stands for nothing.
    fn escape(&mut self) -> Parsed<Option<char>> {
        let start = self.at - 1;
        if !self.take_while(char::is_whitespace).is_empty() {
            return Ok(None);
        }
        let escaped = match self.advance() {
            Some(c @ ('"' | '\\')) => Some(c),
            Some('b') => Some('\u{8}'),
            Some('f') => Some('\u{C}'),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('s') => Some(' '),
            Some('t') => Some('\t'),
            Some('u') if self.eat("{") => {
                let digits = self.take_while(|c| c.is_ascii_hexdigit());
                let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 6 && self.eat("}"));
                code.and_then(char::from_u32)
            }
            _ => None,
        };
        let remedy = "write `\\\\` for a backslash, and `/` in paths";
        escaped.map(Some).ok_or_else(|| self.since(start).problem("unknown escape").remedy(remedy))
    }
}

/// Takes the indentation of the closing line off every other.
fn dedent(lines: &[Line], closing: &Line, span: Span) -> Parsed<String> {
    if !closing.is_blank() {
        return Err(span.problem("the closing `\"\"\"` must be on a line of its own"));
    }
    let dedented = lines.iter().map(|line| match line.text[..line.indent].starts_with(&closing.text) {
        _ if line.is_blank() => Ok(""),
        true => Ok(&line.text[closing.indent..]),
        false => Err(span.problem("every line of this string must be indented as its closing `\"\"\"` is")),
    });
    Ok(dedented.collect::<Parsed<Vec<_>>>()?.join("\n"))
}
