//! Numbers as spreadsheets show them: `1.5`, `1,5`, `1,234.5`, `1 234,5`, `15%`, `(2)`, `1.5E-03`, `TRUE`.

/// What a cell reads as, if the decimal mark is a point and if it is a comma.
pub(super) fn readings(text: &str) -> [Option<f64>; 2] {
    [read(text, '.', ','), read(text, ',', '.')]
}

fn read(text: &str, decimal: char, grouping: char) -> Option<f64> {
    let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    if let Some(plain) = finite(text).filter(|_| decimal == '.') {
        return Some(plain);
    }
    if let Some(truth) = ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word)) {
        return Some(truth as f64);
    }
    let (text, divisor) = text.strip_suffix('%').map_or((text, 1.0), |text| (text.trim_end(), 100.0));
    let negative = text.strip_prefix(['-', '\u{2212}']).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(text);
    let (whole, fraction) = digits.split_at(digits.find([decimal, 'e', 'E']).unwrap_or(digits.len()));
    let mut groups = whole.split([grouping, ' ', '\u{A0}', '\u{202F}', '\'', '\u{2019}']);
    let first = groups.next()?;
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    if whole.starts_with(['+', '-']) || first != whole && !is_grouped || fraction.contains(grouping) {
        return None;
    }
    let whole = whole.chars().filter(|letter| letter.is_alphanumeric() || !is_grouped || first.contains(*letter));
    let plain: String =
        whole.chain(fraction.chars().map(|letter| if letter == decimal { '.' } else { letter })).collect();
    finite(&plain).map(|number| if negative.is_some() { -number } else { number } / divisor)
}
