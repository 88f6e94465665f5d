//! A file of path queries: the first six numbers of each line are a start and a goal.

use std::path::Path;

use glam::DVec3;

use super::failure::{Failure, Result};
use super::files;
use super::lines::{Numbers, numbered, uncommented};
use crate::text::decode;

const SHAPE: &str = "each line is a start and a goal, `x y z x y z`; start any other line with #";

pub(crate) fn read(path: &Path) -> Result<Vec<[DVec3; 2]>> {
    parse(&decode(&files::read(path)?)).map_err(|failure| failure.in_file(path))
}

fn parse(text: &str) -> Result<Vec<[DVec3; 2]>> {
    let mut numbers = Numbers::default();
    let mut pairs = Vec::new();
    for (number, line) in numbered(text) {
        let fields = fields(uncommented(line).trim_start_matches('\u{feff}'));
        if fields.iter().all(|field| field.is_empty()) {
            continue;
        }
        let read = |field: &&str| numbers.read(field, number).map_err(|failure| failure.remedy(SHAPE));
        let coordinates = fields.iter().take(6).map(read).collect::<Result<Vec<_>>>()?;
        if coordinates.len() < 6 {
            let cause = format!("the line has {} of its 6 numbers", coordinates.len());
            return Err(Failure::new(cause).remedy(SHAPE).at_line(number));
        }
        pairs.push([DVec3::from_slice(&coordinates[..3]), DVec3::from_slice(&coordinates[3..])]);
    }
    if pairs.is_empty() {
        return Err(Failure::new("the file has no pairs").remedy(SHAPE));
    }
    numbers.finish()?;
    Ok(pairs)
}

/// Semicolons, commas or spaces divide a line. Commas are decimal unless a word has several, as `1,0,2` does.
/// An empty field is kept, since dropping it would move the next number into its place.
fn fields(line: &str) -> Vec<&str> {
    if line.contains(';') {
        return line.split(';').map(str::trim).collect();
    }
    let words = line.split_whitespace();
    if words.clone().any(|word| word.matches(',').count() > 1) {
        return words.flat_map(|word| word.strip_suffix(',').unwrap_or(word).split(',')).collect();
    }
    words.collect()
}
