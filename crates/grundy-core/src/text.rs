//! Text as people save and paste it: encodings, line ends and look-alike characters.

use std::borrow::Cow;
use std::io::{BufRead, ErrorKind as IoErrorKind};

use encoding_rs::{Encoding, GB18030, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// UTF-16 in either order, known by its byte-order mark or by the zero bytes of its ASCII.
fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != encoding_rs::UTF_8).then_some(encoding);
    }
    let start = &bytes[..bytes.len().min(256)];
    let zeros = |offset: usize| start.iter().skip(offset).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.max(odd) * 8 > start.len()).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Decodes UTF-8, UTF-16, GBK or, failing those, Windows-1252. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = if let Some(encoding) = wide_encoding(bytes) {
        encoding.decode(bytes).0
    } else if let Ok(text) = std::str::from_utf8(bytes) {
        Cow::Borrowed(text.trim_start_matches('\u{feff}'))
    } else {
        let chinese = GB18030.decode_without_bom_handling_and_without_replacement(bytes);
        chinese.unwrap_or_else(|| WINDOWS_1252.decode(bytes).0)
    };
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// The ASCII character that `c` stands for, `c` itself if there is none, or `None` if it is
/// invisible. Superscripts stay as they are, so that `10²` is never read as 102.
pub fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => return None,
        // A soft hyphen, and the end-of-file mark of old Windows tools.
        '\u{ad}' | '\u{1a}' => return None,
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '､' => ',',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '“' | '”' => '"',
        '−' | '–' => '-',
        '×' => '*',
        '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// The text with every character made [`plain`].
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |plain, b| plain & matches!(b, b' '..=b'~' | b'\n' | b'\t')) {
        return Cow::Borrowed(text);
    }
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// Text for a message: without its middle if it is long, and with control characters escaped.
pub fn abridged(text: &str) -> String {
    let len = text.chars().count();
    let shown = if len <= 80 {
        text.to_owned()
    } else {
        let (head, tail) = (text.chars().take(40), text.chars().skip(len - 20));
        head.chain(['…']).chain(tail).collect()
    };
    printable(&shown)
}

/// The text with control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    if !text.contains(char::is_control) {
        return text.to_owned();
    }
    let escape =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let scored =
        known.into_iter().map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    let (distance, name) = scored.min_by_key(|&(distance, _)| distance)?;
    (distance <= typed.chars().count().div_ceil(3)).then_some(name)
}

/// Reads decoded text in blocks of whole lines, as soon as they arrive.
pub struct LineBlocks<R> {
    input: R,
    after_return: bool,
}

/// A stream with no line end in this many bytes is not a list of positions.
const LONGEST_LINE: usize = 1 << 30;

impl<R: BufRead> LineBlocks<R> {
    /// Wraps a reader of bytes in any encoding that [`decode`] knows.
    pub fn new(input: R) -> Self {
        LineBlocks { input, after_return: false }
    }

    /// The next one or more lines, or `None` at the end. UTF-16 comes as one block.
    pub fn next_block(&mut self) -> Result<Option<String>> {
        let mut block = Vec::new();
        let mut wide = None;
        loop {
            let arrived = match self.input.fill_buf() {
                Ok([]) => return Ok((!block.is_empty()).then(|| decode(&block))),
                Ok(arrived) => arrived,
                Err(error) if error.kind() == IoErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::input(format!("cannot read the input: {error}"))),
            };
            if std::mem::take(&mut self.after_return) && arrived[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let wide = *wide.get_or_insert_with(|| wide_encoding(arrived).is_some());
            let line_end =
                arrived.iter().rposition(|b| matches!(b, b'\n' | b'\r')).filter(|_| !wide);
            let taken = line_end.map_or(arrived.len(), |index| index + 1);
            block.extend_from_slice(&arrived[..taken]);
            self.input.consume(taken);
            if line_end.is_some() {
                self.after_return = block.ends_with(b"\r");
                return Ok(Some(decode(&block)));
            }
            if block.len() > LONGEST_LINE {
                return Err(Error::input("a line of the input is longer than 1 GB"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_clean_text() {
        let pasted = "（５，　6）\r\n7\r\n";
        let wide = |order: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            mark.encode_utf16().chain(pasted.encode_utf16()).flat_map(order).collect()
        };
        let files = [
            pasted.as_bytes().to_vec(),
            format!("\u{feff}{pasted}").into_bytes(),
            GB18030.encode(pasted).0.into_owned(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
            wide(u16::to_le_bytes, ""),
            b"(5,\xa06)\r7\r".to_vec(),
        ];
        for file in files {
            assert_eq!(clean(&decode(&file)), "(5, 6)\n7\n", "{file:?}");
        }
    }

    #[test]
    fn a_line_end_split_between_reads_counts_once() {
        for capacity in 1..8 {
            let reader = std::io::BufReader::with_capacity(capacity, &b"1 2\r\n3\r\n\r\n4"[..]);
            let mut blocks = LineBlocks::new(reader);
            let text: String = std::iter::from_fn(|| blocks.next_block().unwrap()).collect();
            assert_eq!(text, "1 2\n3\n\n4");
        }
    }
}
