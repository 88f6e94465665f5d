//! The words of a rule or a formula, each with its place in the file.

use crate::text::{Parsed, Problem, Span};

/// How deeply brackets may nest.
const MAX_DEPTH: usize = 32;
const MAX_BYTES: usize = 4096;

pub(super) struct Words<'a> {
    text: &'a str,
    /// Where the text lies in its file. If the lengths differ, as escapes make them, errors mark all of it.
    span: Span,
    /// Each of these is a word by itself.
    symbols: &'static str,
    at: usize,
    depth: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str, span: Span, symbols: &'static str) -> Parsed<Self> {
        if text.len() > MAX_BYTES {
            return Err(span.past_limit(format!("this is {} bytes long; the limit is {MAX_BYTES}", text.len())));
        }
        let is_quoted = span.end - span.start == text.len() + 2;
        let span = if is_quoted { Span::new(span.start + 1, span.end - 1) } else { span };
        Ok(Self { text, span, symbols, at: 0, depth: 0 })
    }

    fn range(&self) -> (usize, usize) {
        let rest = self.text[self.at..].trim_start();
        let start = self.text.len() - rest.len();
        let is_number = rest.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.');
        let ends_at = |&(at, letter): &(usize, char)| {
            let is_exponent_sign = is_number && matches!(letter, '+' | '-') && rest[..at].ends_with(['e', 'E']);
            letter.is_whitespace() || self.symbols.contains(letter) && !is_exponent_sign
        };
        (start, start + rest.char_indices().find(ends_at).map_or(rest.len(), |(at, _)| at.max(1)))
    }

    /// The next word, which is empty at the end.
    pub(super) fn peek(&self) -> &'a str {
        let (start, end) = self.range();
        &self.text[start..end]
    }

    /// Where the next word is.
    pub(super) fn here(&self) -> Span {
        let ((start, end), Span { start: first, end: last, .. }) = (self.range(), self.span);
        if last - first == self.text.len() { Span::new(first + start, first + end) } else { self.span }
    }

    pub(super) fn take(&mut self) -> (&'a str, Span) {
        let taken = (self.peek(), self.here());
        self.at = self.range().1;
        taken
    }

    pub(super) fn eat(&mut self, word: &str) -> bool {
        let is_next = self.peek().eq_ignore_ascii_case(word);
        if is_next {
            self.take();
        }
        is_next
    }

    pub(super) fn expected(&self, what: &str) -> Problem {
        self.here().problem(match self.peek() {
            "" => format!("expected {what}, but this is the end"),
            found => format!("expected {what}, but found `{found}`"),
        })
    }

    pub(super) fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// `what` names the words that could have come next.
    pub(super) fn finish(&self, what: &str) -> Parsed<()> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Bounds the recursion of `read`.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.here().past_limit(format!("this nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}
