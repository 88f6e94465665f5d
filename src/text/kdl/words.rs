//! Values without quotes: numbers, keywords and bare names.

use super::Value;
use super::cursor::Cursor;
use crate::text::Parsed;

const KEYWORDS: [(&str, Value); 6] = [
    ("#true", Value::Bool(true)),
    ("#false", Value::Bool(false)),
    ("#null", Value::Null),
    ("#inf", Value::Number(f64::INFINITY)),
    ("#-inf", Value::Number(f64::NEG_INFINITY)),
    ("#nan", Value::Number(f64::NAN)),
];

impl Cursor<'_> {
    pub(super) fn word(&mut self) -> Parsed<Value> {
        let start = self.at;
        let is_keyword = self.eat("#");
        let word = self.take_while(|c| !c.is_whitespace() && !"\\/(){};[]\"#=".contains(c));
        let span = self.since(start);
        let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
        let is_numeric = unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(|c: char| c.is_ascii_digit());
        match KEYWORDS.into_iter().find(|(keyword, _)| &keyword[1..] == word) {
            Some((_, value)) if is_keyword => Ok(value),
            Some(_) => Err(span.problem(format!("`{word}` is reserved")).remedy(format!("write #{word}"))),
            None if is_keyword && word.is_empty() => {
                Err(span.problem("`#` does not start a comment").remedy("comments start with `//`"))
            }
            None if is_keyword => Err(span.unknown("keyword", &format!("#{word}"), KEYWORDS.map(|(name, _)| name))),
            None if word.is_empty() => Err(self.here().problem("expected a name or a value here")),
            None if word.starts_with(['“', '”', '„']) => {
                Err(span.problem("curly quotes do not make a string").remedy("use straight double quotes: \""))
            }
            None if is_numeric => {
                let remedy = "write numbers as in 12, 0.5 or 1e3, with no commas or units, and other text in quotes";
                let invalid = || span.problem(format!("`{word}` is not a number")).remedy(remedy);
                let size = magnitude(unsigned).ok_or_else(invalid)?;
                Ok(Value::Number(if word.starts_with('-') { -size } else { size }))
            }
            None => Ok(Value::Text(word.into())),
        }
    }
}

fn are_digits(text: &str, radix: u32) -> bool {
    text.starts_with(|c: char| c.is_digit(radix)) && text.chars().all(|c| c.is_digit(radix) || c == '_')
}

fn magnitude(text: &str) -> Option<f64> {
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            let values = digits.chars().filter_map(|c| c.to_digit(radix)).map(f64::from);
            return are_digits(digits, radix).then(|| values.fold(0.0, |sum, digit| sum * f64::from(radix) + digit));
        }
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let parts = [whole, fraction, exponent.strip_prefix(['+', '-']).unwrap_or(exponent)];
    parts.iter().all(|part| are_digits(part, 10)).then(|| text.replace('_', "").parse().ok())?
}
