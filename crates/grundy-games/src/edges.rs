//! Edge lists, as people save them: two vertex names a line.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use grundy_core::text::{abridged, clean};
use grundy_core::{Budget, Error, Position, Result};
use grundy_solve::search::Digraph;
use hashbrown::HashTable;

/// Titles for the tail and the head of an edge, which make a header in either order.
const HEADERS: [[&str; 2]; 6] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["起点", "终点"],
];

/// Other titles. They make a first line a header only if they are not vertices too.
const TITLES: &str = "start end tail head parent child node1 node2 vertex1 vertex2";

/// A graph's named vertices and its edges, in the file's order.
#[derive(Default)]
pub struct Edges {
    /// The names end to end, and where each ends.
    text: String,
    ends: Vec<u32>,
    index: HashTable<u32>,
    pub pairs: Vec<(u32, u32)>,
}

fn name_in<'a>(text: &'a str, ends: &[u32], vertex: u32) -> &'a str {
    &text[vertex.checked_sub(1).map_or(0, |before| ends[before as usize] as usize)
        ..ends[vertex as usize] as usize]
}

/// The names on a line. With a comma, a semicolon or a tab between them, they may hold spaces.
fn fields<'a>(line: &'a str, found: &mut Vec<&'a str>) -> Result<()> {
    let bare = || {
        line.split('"').step_by(2).scan(false, |commented, piece| {
            (!std::mem::replace(commented, piece.contains('#'))).then(|| piece.split('#').next())?
        })
    };
    let hard = |c: char| matches!(c, ',' | ';' | '\t');
    let by_spaces = !line.contains(hard)
        || !bare().any(|piece| {
            if line.contains('"') { piece } else { piece.trim_matches(|c| c == ' ' || hard(c)) }
                .contains(hard)
        });
    let mut rest = line;
    found.clear();
    loop {
        rest = rest.trim_start_matches(|c| c == ' ' || hard(c));
        let len = match rest.strip_prefix('"') {
            _ if rest.is_empty() || rest.starts_with('#') => return Ok(()),
            Some(inside) => {
                inside.find('"').ok_or_else(|| Error::input("a `\"` is never closed"))? + 2
            }
            None => {
                rest.find(|c| hard(c) || c == '#' || (by_spaces && c == ' ')).unwrap_or(rest.len())
            }
        };
        found.push(rest[..len].trim().trim_matches('"'));
        rest = &rest[len..];
    }
}

/// If these are a header's titles, whether the head's comes first.
fn is_header(names: &[&str]) -> Option<bool> {
    let titled = |tail: usize| {
        HEADERS.iter().any(|titles| {
            (0..2).all(|end| {
                names.get(end ^ tail).is_some_and(|name| name.eq_ignore_ascii_case(titles[end]))
            })
        })
    };
    (0..2).find(|&tail| titled(tail)).map(|tail| tail == 1)
}

impl Edges {
    pub fn read(text: &str, budget: &Budget) -> Result<Edges> {
        let (text, mut edges, mut names, mut first) =
            (clean(text), Edges::default(), Vec::new(), None);
        let mut header = None;
        budget.afford(8 * text.len())?;
        for (number, line) in (1_usize..).zip(text.lines()) {
            budget.spend(line.len())?;
            let place = |error: Error| error.at(format_args!("line {number}"));
            fields(line, &mut names).map_err(place)?;
            if let Some(reversed) = is_header(&names).filter(|_| edges.pairs.len() < 8) {
                if first.is_some() || header.replace((reversed, names.len())).is_some() {
                    return Err(place(Error::input(
                        "this looks like a header, but lines come before it; put # before those, or before this one",
                    )));
                }
                continue;
            }
            if let Some((reversed, columns)) = header.filter(|_| names.len() >= 2) {
                // Further columns are ignored, unless an empty cell has let one slip forward.
                let full = !line.starts_with([',', ';', '\t'])
                    && ![",,", ";;", "\t\t"]
                        .iter()
                        .any(|gap| line.trim_end_matches([',', ';', '\t']).contains(gap));
                names.truncate(if full && names.len() <= columns {
                    2
                } else if names.len() == 2 && columns > 2 {
                    1
                } else {
                    names.len()
                });
                if reversed {
                    names.reverse();
                }
            }
            match names[..] {
                [directive] if number == 1 && directive.starts_with("sep=") => {}
                [] => {}
                [a, b] if first.is_none() && header.is_none() => {
                    first = Some((a, b, edges.add(a), edges.add(b)))
                }
                [a, b] => {
                    let pair = (edges.add(a), edges.add(b));
                    edges.pairs.push(pair);
                }
                _ => {
                    return Err(place(Error::input(format!(
                        "an edge is two vertex names, but `{}` has {}",
                        abridged(line),
                        names.len()
                    ))));
                }
            }
        }
        match first {
            Some((a, b, tail, head)) => edges.settle_first_line((a, b), (tail, head)),
            None if edges.pairs.is_empty() => Err(Error::input("the file holds no edge")),
            None => Ok(edges),
        }
    }

    /// Takes the first line as an edge, a header, or the numbers of vertices and edges.
    fn settle_first_line(mut self, (a, b): (&str, &str), pair: (u32, u32)) -> Result<Edges> {
        let mut used = vec![false; self.len()];
        self.pairs
            .iter()
            .for_each(|&(tail, head)| (used[tail as usize], used[head as usize]) = (true, true));
        let later = || {
            (0..self.len() as u32)
                .filter(|&vertex| used[vertex as usize])
                .map(|vertex| self.name(vertex))
        };
        let range = later().try_fold((usize::MAX, 0), |(least, most), name| {
            name.parse().ok().map(|n: usize| (least.min(n), most.max(n)))
        });
        let range = range.filter(|_| !self.pairs.is_empty());
        let (isolated, titled) =
            (!used[pair.0 as usize] && !used[pair.1 as usize], |word: &str| {
                TITLES.split(' ').any(|title| title.eq_ignore_ascii_case(word))
            });
        let doubt = |other: &str| {
            let line = abridged(&format!("{a} {b}"));
            Err(Error::input(format!(
                "the first line, `{line}`, could be an edge or {other}; put # before it, or else move it down a line"
            )))
        };
        let mut all = 0..0;
        match (a.parse::<usize>().ok().zip(b.parse::<usize>().ok()), range) {
            (Some((n, m)), Some((least, most)))
                if m == self.pairs.len() && n >= most + usize::from(least == 0) =>
            {
                if n > most + usize::from(least == 0) && n != later().count() {
                    return doubt("the numbers of vertices and edges");
                }
                all = least.min(1)..least.min(1) + n.min(16 * m + 1024);
            }
            (Some((n, m)), _) if m == self.pairs.len() && n == later().count() && m > 0 => {}
            _ if isolated && titled(a) && titled(b) && !self.pairs.is_empty() => {}
            (None, Some(_)) if isolated && matches!((a, b), ("u", "v") | ("U", "V")) => {}
            (None, Some(_))
                if isolated && [a, b].iter().all(|name| name.parse::<usize>().is_err()) =>
            {
                return doubt("a header");
            }
            _ => {
                self.pairs.insert(0, pair);
                return Ok(self);
            }
        }
        let mut kept = Edges::default();
        for vertex in all {
            kept.add(&vertex.to_string());
        }
        kept.pairs = self
            .pairs
            .iter()
            .map(|&(tail, head)| (kept.add(self.name(tail)), kept.add(self.name(head))))
            .collect();
        Ok(kept)
    }

    fn find(&self, name: &str) -> Option<u32> {
        self.index
            .find(FixedState::default().hash_one(name), |&vertex| self.name(vertex) == name)
            .copied()
    }

    fn add(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let (Edges { text, ends, index, .. }, hasher) = (self, FixedState::default());
            text.push_str(name);
            ends.push(text.len() as u32);
            *index
                .insert_unique(hasher.hash_one(name), ends.len() as u32 - 1, |&vertex| {
                    hasher.hash_one(name_in(text, ends, vertex))
                })
                .get()
        })
    }

    fn name(&self, vertex: u32) -> &str {
        name_in(&self.text, &self.ends, vertex)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn position(&self, vertex: u32) -> Position {
        Position::named(self.name(vertex))
    }

    /// Every vertex, in ascending order.
    pub fn positions(&self) -> Vec<Position> {
        let mut all: Vec<_> = (0..self.len() as u32).map(|vertex| self.position(vertex)).collect();
        all.sort();
        all
    }

    pub fn vertex(&self, position: &Position) -> Result<u32> {
        let found = if let Position::Name(name) = position {
            self.find(name)
        } else {
            self.find(&position.to_string())
        };
        found.ok_or_else(|| Error::input(format!("the graph has no vertex {}", position.brief())))
    }

    /// For each vertex, the indices of its edges. A loop is there once.
    pub fn incidence(&self) -> Digraph {
        let ends = (0..).zip(&self.pairs).flat_map(|(edge, &(a, b))| {
            [(a, edge), (b, edge)].into_iter().take(1 + usize::from(a != b))
        });
        Digraph::new(self.len(), ends)
    }

    /// The other end of an edge.
    #[inline]
    pub fn across(&self, edge: u32, vertex: u32) -> u32 {
        self.pairs[edge as usize].0 ^ self.pairs[edge as usize].1 ^ vertex
    }
}

/// A vertex and what follows it, from a position that is a bare vertex or a list that starts with one.
pub fn split(position: &Position) -> (&Position, &[Position]) {
    position.items().ok().and_then(<[_]>::split_first).unwrap_or((position, &[]))
}

/// The inverse of [`split`], with the rest in ascending order.
pub fn joined(vertex: &Position, rest: impl Iterator<Item = Position>) -> Position {
    let mut items: Vec<_> = [vertex.clone()].into_iter().chain(rest).collect();
    items[1..].sort();
    if items.len() == 1 { items.remove(0) } else { items.into_iter().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        let edges = Edges::read(text, &Budget::unlimited())?;
        Ok(edges
            .pairs
            .iter()
            .map(|&(a, b)| format!("{}>{} ", edges.name(a), edges.name(b)))
            .collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_edges() {
        for text in [
            "1 2\n2 4",
            "1,2,\r\n\r\n2, 4 # last, really",
            "\"1\";\"2\"\n2\t4\t",
            "From,To\n1,2\n2,4",
            "sep=,\nto,from,note\n2,1,x\n4,2,",
            "4 2\n1 2\n2 4",
            "u v\n1 2\n２，４",
        ] {
            assert_eq!(read(text).as_deref(), Ok("1>2 2>4 "), "{text}");
        }
        assert_eq!(
            read("New York,\"a, #1\"\nstart end").as_deref(),
            Ok("New York>a, #1 start>end ")
        );
    }

    #[test]
    fn what_is_malformed_or_doubtful_is_refused() {
        for (text, cause) in [
            ("a b\nb c d", "line 2"),
            ("a", "has 1"),
            ("My graph\nfrom to\na b", "header"),
            ("from,to,note\na,,x", "has 1"),
            ("\"a b", "never closed"),
            ("9 1\n1 2", "could be"),
            ("x y\n1 2", "header"),
            ("#", "no edge"),
        ] {
            assert!(read(text).unwrap_err().message().contains(cause), "{text}");
        }
    }
}
