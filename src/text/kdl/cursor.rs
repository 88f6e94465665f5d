//! A position in the text, and everything between values: space, line ends and comments.

use crate::text::{Parsed, Span};

pub(super) fn is_newline(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_newline(c)
}

/// Control characters, and invisible ones that can make text read otherwise than it runs.
fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{E}'..='\u{1F}' | '\u{7F}' | '\u{FEFF}')
        || matches!(c, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Parsed<Self> {
        let mut cursor = Self { text, at: 0 };
        cursor.eat("\u{FEFF}");
        let Some((offset, c)) = cursor.rest().char_indices().find(|&(_, c)| is_forbidden(c)) else { return Ok(cursor) };
        cursor.at += offset;
        let cause = format!("the invisible character U+{:04X} is not allowed", u32::from(c));
        Err(cursor.here().problem(cause).remedy("delete it, and check that this is a text file"))
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn advance(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    pub(super) fn here(&self) -> Span {
        Span::new(self.at, self.at + 1)
    }

    pub(super) fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    pub(super) fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub(super) fn newline(&mut self) -> bool {
        self.eat("\r\n") || (self.peek().is_some_and(is_newline) && self.advance().is_some())
    }

    /// A line's end, with any comment before it.
    fn end_of_line(&mut self) -> bool {
        let commented = self.eat("//");
        if commented {
            self.take_while(|c| !is_newline(c));
        }
        self.newline() || commented
    }

    pub(super) fn end_of_node(&mut self) -> bool {
        self.end_of_line() || self.eat(";") || matches!(self.peek(), None | Some('}'))
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_while(is_space);
            let opening = self.here();
            let mut depth = usize::from(self.eat("/*"));
            if depth == 0 {
                return Ok(());
            }
            while depth > 0 {
                if self.eat("/*") {
                    depth += 1;
                } else if self.eat("*/") {
                    depth -= 1;
                } else if self.advance().is_none() {
                    return Err(opening.problem("this comment is never closed").remedy("end it with `*/`"));
                }
            }
        }
    }

    /// Skips space within a node, and says whether there was any.
    pub(super) fn skip_space(&mut self) -> Parsed<bool> {
        let start = self.at;
        loop {
            self.skip_blanks()?;
            let backslash = self.here();
            if !self.eat("\\") {
                return Ok(self.at > start);
            }
            self.skip_blanks()?;
            if !self.end_of_line() && self.peek().is_some() {
                let remedy = "write a path in double quotes, with forward slashes";
                return Err(backslash.problem("a `\\` outside quotes must end its line").remedy(remedy));
            }
        }
    }

    pub(super) fn skip_lines(&mut self) -> Parsed<()> {
        while self.skip_space()? || self.end_of_line() {}
        Ok(())
    }

    /// Reads a `/-`, which comments out whatever comes next.
    pub(super) fn slashdash(&mut self) -> Parsed<bool> {
        let found = self.eat("/-");
        if found {
            self.skip_lines()?;
        }
        Ok(found)
    }
}
