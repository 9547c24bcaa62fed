//! Typed vertex names.

use crate::text::{abridged, clean};
use crate::{Error, Position, Result};

/// Reads a sequence of names, and of lists of them in brackets. A name may stand in double quotes.
pub fn read_names(text: &str) -> Result<Vec<Position>> {
    let text = clean(text);
    let (mut rest, mut items, mut outer) = (&text[..], Vec::new(), None);
    let fault = |what: &str| Error::input(format!("`{}` {what}", abridged(text.trim())));
    while let Some(c) = rest.chars().next() {
        let len = match c {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '"' => rest[1..].find('"').ok_or_else(|| fault("has a `\"` that is never closed"))? + 2,
            _ if Position::ends_a_name(c) => c.len_utf8(),
            _ => rest.find(Position::ends_a_name).unwrap_or(rest.len()),
        };
        match c {
            '(' | '[' if outer.is_none() => outer = Some(std::mem::take(&mut items)),
            '(' | '[' => {
                return Err(fault(
                    "has a bracket inside a bracket; put quotes around a name that holds one",
                ));
            }
            ')' | ']' => {
                let list = std::mem::replace(
                    &mut items,
                    outer.take().ok_or_else(|| fault("closes a bracket that is not open"))?,
                );
                items.push(list.into_iter().collect());
            }
            _ if c == '"' || !Position::ends_a_name(c) => {
                items.push(Position::named(rest[..len].trim_matches('"')))
            }
            _ => {}
        }
        rest = &rest[len..];
    }
    if outer.is_some() { Err(fault("lacks a closing bracket")) } else { Ok(items) }
}
