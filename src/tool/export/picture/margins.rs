//! The frame around the top view: coordinates along its sides, a scale bar, and a key to the heights.

use glam::DVec2;

use super::canvas::{Colour, Image};
use super::font::{LETTER_HEIGHT, LETTER_WIDTH, write};
use super::{Shading, island_colour};

const PAPER: Colour = [30, 34, 42];
const INK: Colour = [214, 219, 228];
const LEFT: usize = 76;
const TOP: usize = 28;
const RIGHT: usize = 28;
const BOTTOM: usize = 40;
const TICK: usize = 5;
const KEY_WIDTH: usize = 120;
/// Room for the scale bar and the key, side by side.
const LEAST_WIDTH: usize = 640;

/// `origin` is the x and z of the view's top left corner.
pub(super) fn frame(view: &Image, origin: DVec2, pixels_per_metre: f64, shading: Shading) -> Image {
    let mut image = Image::new((LEFT + view.width + RIGHT).max(LEAST_WIDTH), TOP + view.height + BOTTOM, PAPER);
    for (row, pixels) in view.pixels.chunks(view.width).enumerate() {
        image.pixels[(TOP + row) * image.width + LEFT..][..view.width].copy_from_slice(pixels);
    }
    let step = round_length(80.0 / pixels_per_metre);
    for (x, label) in ticks(origin.x, step, pixels_per_metre, view.width) {
        image.rectangle((LEFT + x, TOP - TICK), (1, TICK), INK);
        write(&mut image, (LEFT + x - label.len() * LETTER_WIDTH / 2, TOP - 2 * TICK - LETTER_HEIGHT), &label, INK);
    }
    for (z, label) in ticks(origin.y, step, pixels_per_metre, view.height) {
        image.rectangle((LEFT - TICK, TOP + z), (TICK, 1), INK);
        let left = LEFT.saturating_sub(2 * TICK + label.len() * LETTER_WIDTH);
        write(&mut image, (left, TOP + z - LETTER_HEIGHT / 2), &label, INK);
    }
    let baseline = TOP + view.height + (BOTTOM - LETTER_HEIGHT) / 2;
    write(&mut image, (LEFT - 5 * LETTER_WIDTH, TOP - 2 * TICK - LETTER_HEIGHT), "x", INK);
    write(&mut image, (LEFT - 5 * LETTER_WIDTH, baseline), "z", INK);
    scale_bar(&mut image, baseline, step, (step * pixels_per_metre).round() as usize);
    height_key(&mut image, baseline, shading);
    image
}

/// The least of 1, 2, 5, 10, 20 and so on, fractions included, that reaches `metres`.
fn round_length(metres: f64) -> f64 {
    let decade = libm::exp10(libm::log10(metres).floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade).find(|&length| length >= metres).unwrap_or(10.0 * decade)
}

/// The pixel and the label of each multiple of `step` along one side.
fn ticks(start: f64, step: f64, pixels_per_metre: f64, pixels: usize) -> impl Iterator<Item = (usize, String)> {
    let tick = move |multiple: i64| {
        let metres = multiple as f64 * step;
        (((metres - start) * pixels_per_metre) as usize, label(metres))
    };
    ((start / step).ceil() as i64..).map(tick).take(pixels).take_while(move |(pixel, _)| *pixel < pixels)
}

fn label(metres: f64) -> String {
    ((metres * 1e3).round() / 1e3 + 0.0).to_string()
}

fn scale_bar(image: &mut Image, top: usize, metres: f64, pixels: usize) {
    image.rectangle((LEFT, top + LETTER_HEIGHT - 3), (pixels, 3), INK);
    [LEFT, LEFT + pixels - 1].into_iter().for_each(|end| image.rectangle((end, top), (1, LETTER_HEIGHT), INK));
    write(image, (LEFT + pixels + LETTER_WIDTH, top), &format!("{} m", label(metres)), INK);
}

fn height_key(image: &mut Image, top: usize, shading: Shading) {
    let (low, high) = (format!("y {:.1} ", shading.low), format!(" {:.1} m", shading.high));
    let end = image.width - RIGHT - high.len() * LETTER_WIDTH;
    let start = end - KEY_WIDTH;
    write(image, (start - low.len() * LETTER_WIDTH, top), &low, INK);
    for x in 0..KEY_WIDTH {
        let height = shading.low + (shading.high - shading.low) * x as f64 / (KEY_WIDTH - 1) as f64;
        image.rectangle((start + x, top), (1, LETTER_HEIGHT), shading.of(island_colour(0), height));
    }
    write(image, (end, top), &high, INK);
}
