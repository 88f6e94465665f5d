//! File bytes to text, however an editor saved them.

use std::borrow::Cow;

/// Reads UTF-8 or UTF-16, with or without a byte order mark. Bytes of a legacy code page become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        _ if is_utf16_with_high_byte_at(1, bytes) => decode_utf16(bytes, u16::from_le_bytes),
        _ if is_utf16_with_high_byte_at(0, bytes) => decode_utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    }
}

/// Our formats are largely ASCII, whose high byte is zero in UTF-16, while UTF-8 text has no zero bytes.
fn is_utf16_with_high_byte_at(high: usize, bytes: &[u8]) -> bool {
    let units = bytes.chunks_exact(2).take(4096);
    let sampled = units.len();
    units.filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count() * 4 > sampled
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "agent gärtner // 番人 🛡\r\n";
        for saved in [text.to_owned(), format!("\u{FEFF}{text}")] {
            assert_eq!(decode(saved.as_bytes()), text);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&saved.encode_utf16().flat_map(order).collect::<Vec<_>>()), text);
            }
        }
    }

    #[test]
    fn a_legacy_code_page_keeps_its_ascii() {
        assert_eq!(decode(b"run 3 // caf\xE9\n"), "run 3 // caf\u{FFFD}\n");
    }
}
