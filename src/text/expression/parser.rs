//! Reads an expression by precedence climbing.

use super::operators::{FUNCTIONS, POINT};
use super::{Datum, Expression, Expressions, MAX_DEPTH, ValueType};
use crate::text::{Parsed, Problem, Span};

const MAX_BYTES: usize = 2048;
/// Infix operators, from the loosest to the tightest. `not` comes between `and` and the comparisons.
const LEVELS: [&[&str]; 5] = [&["or"], &["and"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/"]];
const COMPARISONS: usize = 2;

/// Gives names their meaning.
pub(crate) trait Vocabulary {
    /// Where the operations go.
    fn table(&mut self) -> &mut Expressions;
    /// A name, or with `arguments` a call of a function that is not one of the operators.
    fn look_up(&mut self, name: &str, arguments: Option<&[Expression]>, span: Span) -> Parsed<Expression>;
    /// The value of a quoted `'name'`.
    fn intern(&mut self, name: &str) -> Datum;
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether an expression could refer to something of this name.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(is_word_character)
        && !["and", "or", "not", "true", "false", "none"].contains(&name)
}

/// Compiles `text`, which is the content of the string at `span`.
pub(crate) fn parse(text: &str, span: Span, vocabulary: &mut dyn Vocabulary) -> Parsed<Expression> {
    if text.len() > MAX_BYTES {
        return Err(span.past_limit(format!("this expression is longer than {MAX_BYTES} bytes")));
    }
    let mut parser = Parser { vocabulary, text, span, at: 0, depth: 0 };
    let expression = parser.infix(0)?;
    if parser.peek().is_empty() { Ok(expression) } else { Err(parser.expected("an operator")) }
}

struct Parser<'a> {
    vocabulary: &'a mut dyn Vocabulary,
    text: &'a str,
    span: Span,
    at: usize,
    depth: u16,
}

impl<'a> Parser<'a> {
    /// The next token, which is empty at the end.
    fn peek(&self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        let word = |from: usize| {
            rest[from..].find(|c| !is_word_character(c) && c != '.').map_or(rest.len(), |length| from + length)
        };
        let length = match rest.as_bytes() {
            [b'\'', ..] => rest[1..].find('\'').map_or(1, |length| length + 2),
            [b'<' | b'>' | b'=' | b'!', b'=', ..] => 2,
            [b'0'..=b'9', ..] if rest.as_bytes()[word(0) - 1..].starts_with(b"e-") => word(word(0) + 1),
            _ => word(0).max(rest.chars().next().map_or(0, char::len_utf8)),
        };
        &rest[..length]
    }

    fn take(&mut self) -> (&'a str, Span) {
        let token = self.peek();
        let start = self.text.len() - self.text[self.at..].trim_start().len();
        self.at = start + token.len();
        // Offsets hold in the source only if the string is bare or plainly quoted, with no escapes.
        let span = match (self.span.end - self.span.start).checked_sub(self.text.len()) {
            Some(quotes @ (0 | 2)) => {
                Span::new(self.span.start + quotes / 2 + start, self.span.start + quotes / 2 + self.at)
            }
            _ => self.span,
        };
        (token, span)
    }

    fn expected(&mut self, what: &str) -> Problem {
        let (token, span) = self.take();
        let found = if token.is_empty() { "the end".into() } else { format!("`{token}`") };
        span.problem(format!("expected {what}, but found {found}")).remedy(match token {
            "&" | "|" | "!" => "write `and`, `or` and `not`",
            "=" => "write `==` to compare",
            "," => "write decimals with a point, and a position as (x, y, z)",
            _ => "",
        })
    }

    fn infix(&mut self, level: usize) -> Parsed<Expression> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.span.past_limit(format!("this expression nests over {MAX_DEPTH} deep")));
        }
        let mut left = self.operand()?;
        while let Some(found) = (level..LEVELS.len()).find(|&found| LEVELS[found].contains(&self.peek())) {
            let (symbol, span) = self.take();
            let right = self.infix(found + 1)?;
            left = self.vocabulary.table().apply(symbol, &[left, right], span)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expression> {
        let next = self.peek();
        if !next.starts_with(|c| is_word_character(c) || "#(-'".contains(c)) || ["'", "and", "or"].contains(&next) {
            return Err(self.expected("a value"));
        }
        let (token, span) = self.take();
        match token {
            "not" | "-" => {
                let operand = self.infix(if token == "not" { COMPARISONS } else { LEVELS.len() })?;
                self.vocabulary.table().apply(token, &[operand], span)
            }
            "(" => match &self.list()?[..] {
                &[inner] => Ok(inner),
                coordinates => self.vocabulary.table().apply(POINT, coordinates, span),
            },
            "#" => Err(span.problem("`#` has no meaning in an expression").remedy("write `true` or `false`")),
            "true" | "false" => Ok(self.vocabulary.table().constant(ValueType::Bool, (token == "true").into())),
            "none" => Ok(self.vocabulary.table().constant(ValueType::Entity, Datum::default())),
            _ if token.starts_with('\'') => {
                let name = self.vocabulary.intern(token.trim_matches('\''));
                Ok(self.vocabulary.table().constant(ValueType::Name, name))
            }
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => {
                let number: f64 = token.parse().map_err(|_| span.problem(format!("`{token}` is not a number")))?;
                Ok(self.vocabulary.table().constant(ValueType::Number, number.into()))
            }
            _ if self.peek() != "(" => self.vocabulary.look_up(token, None, span),
            _ => {
                self.take();
                let arguments = self.list()?;
                if FUNCTIONS.contains(&token) {
                    self.vocabulary.table().apply(token, &arguments, span)
                } else {
                    self.vocabulary.look_up(token, Some(&arguments), span)
                }
            }
        }
    }

    /// Reads what follows a `(`.
    fn list(&mut self) -> Parsed<Vec<Expression>> {
        let mut items = vec![self.infix(0)?];
        while self.peek() == "," {
            self.take();
            items.push(self.infix(0)?);
        }
        if self.peek() != ")" {
            return Err(self.expected("`,` or `)`"));
        }
        self.take();
        Ok(items)
    }
}
