//! Just enough of a typeface to write numbers and short words.

use super::canvas::{Colour, Image};

/// Pixels in one dot.
const DOT: usize = 2;
pub(super) const LETTER_WIDTH: usize = 4 * DOT;
pub(super) const LETTER_HEIGHT: usize = 5 * DOT;

/// Five rows of three dots, an octal digit to a row, from the top.
fn dots(letter: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    const LETTERS: [u16; 26] = [
        0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
        0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255,
        0o55222, 0o71247,
    ];
    match letter {
        '0'..='9' => DIGITS[letter as usize - '0' as usize],
        '-' => 0o00700,
        '.' => 0o00002,
        'a'..='z' => LETTERS[letter as usize - 'a' as usize],
        _ => 0,
    }
}

pub(super) fn write(image: &mut Image, (x, y): (usize, usize), text: &str, colour: Colour) {
    for (position, letter) in text.chars().enumerate() {
        for dot in (0..15).filter(|dot| dots(letter) >> (14 - dot) & 1 == 1) {
            image.rectangle((x + position * LETTER_WIDTH + dot % 3 * DOT, y + dot / 3 * DOT), (DOT, DOT), colour);
        }
    }
}
