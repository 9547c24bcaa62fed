//! The positions that a table covers.

use grundy_core::{Error, Int, Position, Result, Shape, Span};

use crate::Rules;

/// Lists longer than this are refused.
const LONGEST_LIST: usize = 100_000;

/// A set of typed positions: a range for each coordinate, or lists of items from one range.
/// They are visited in ascending order, the first coordinate slowest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Domain {
    ranges: Vec<Span>,
    lengths: Option<Span>,
}

impl Domain {
    /// The numbers of one range, or the tuples over several.
    pub fn new(ranges: impl IntoIterator<Item = Span>) -> Domain {
        Domain { ranges: ranges.into_iter().collect(), lengths: None }
    }

    /// The lists of these lengths with these items.
    pub fn lists(items: Span, lengths: Span) -> Domain {
        Domain { ranges: vec![items], lengths: Some(lengths) }
    }

    /// The range of each coordinate, or `None` for lists.
    pub fn ranges(&self) -> Option<&[Span]> {
        self.lengths.is_none().then_some(&self.ranges)
    }

    /// Refuses a domain whose positions are not of the game's shape.
    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        let (name, given) = (rules.name(), self.ranges.len());
        let wanted = match (rules.shape(), &self.lengths) {
            (_, Some(lengths)) if *lengths.last() > LONGEST_LIST as i64 => {
                return Err(Error::input(format!("lists longer than {LONGEST_LIST} are refused")));
            }
            (Shape::Heap, Some(_)) => {
                return Err(Error::input(format!(
                    "{name} is a game of heaps, so it takes no --length"
                )));
            }
            (Shape::List, None) if given < 2 => {
                return Err(Error::input(format!(
                    "{name} is a game of lists: give one range for the items and --length A..B, or a range for each item"
                )));
            }
            (Shape::Heap, None) => 1,
            (Shape::Tuple(size), None) => size,
            _ => given.max(1),
        };
        if given == wanted {
            return Ok(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        Err(Error::input(format!("{name} takes {wanted} range{plural}, but {given} were given")))
    }

    /// How many positions there are, or `None` if that number is itself too large to write.
    pub(crate) fn size(&self) -> Option<Int> {
        let Some(lengths) = &self.lengths else {
            return Some(self.ranges.iter().fold(Int::ONE, |size, range| size * range.size()));
        };
        let (items, lengths) = (self.ranges[0].size(), lengths.indices()?);
        if items == 1 {
            return Some(lengths.count().into());
        }
        (items.bit_len().saturating_mul(*lengths.end()) < 1 << 22)
            .then(|| (items.pow(lengths.end() + 1) - items.pow(*lengths.start())) / (items - 1))
    }

    /// The position at an index that a walk has reached.
    pub(crate) fn position_at(&self, index: &Int, shape: Shape) -> Position {
        let Some(ranges) = self.ranges() else {
            let found = index.to_usize().and_then(|index| self.positions_of(shape).nth(index));
            return found.expect("the index is in the domain");
        };
        let mut rest = index.clone();
        let corner = ranges.iter().rev().map(|range| {
            let coordinate = range.first() + &rest % range.size();
            rest = &rest / range.size();
            Span::new(coordinate.clone(), coordinate).expect("no coordinate is negative")
        });
        let point = Domain::new(corner.collect::<Vec<_>>().into_iter().rev());
        point.positions_of(shape).next().expect("no domain is empty")
    }

    /// The positions in ascending order, as a game of this shape has them typed.
    pub(crate) fn positions_of(&self, shape: Shape) -> impl Iterator<Item = Position> + '_ {
        let bare =
            self.lengths.is_none() && self.ranges.len() == 1 && !matches!(shape, Shape::Tuple(_));
        let lengths = self.lengths.as_ref().and_then(Span::indices);
        let (shortest, longest) =
            lengths.map_or((self.ranges.len(), self.ranges.len()), |all| all.into_inner());
        let range = |index: usize| &self.ranges[index.min(self.ranges.len() - 1)];
        let mut items: Option<Vec<Int>> =
            Some((0..shortest).map(|index| range(index).first().clone()).collect());
        std::iter::from_fn(move || {
            let list = items.as_mut()?;
            let position =
                if bare { list[0].clone().into() } else { list.iter().cloned().collect() };
            if list.len() < longest {
                list.push(range(list.len()).first().clone());
            } else if let Some(index) =
                (0..list.len()).rfind(|&index| list[index] < *range(index).last())
            {
                list[index] = &list[index] + 1;
                list.truncate(index + 1);
                list.extend((index + 1..shortest).map(|index| range(index).first().clone()));
            } else {
                items = None;
            }
            Some(position)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_in_ascending_order_each_once() {
        for (shortest, longest) in [(0, 0), (0, 3), (2, 4), (3, 3)] {
            let domain =
                Domain::lists(Span::new(1, 3).unwrap(), Span::new(shortest, longest).unwrap());
            let lists: Vec<_> = domain.positions_of(Shape::List).collect();
            assert!(lists.is_sorted_by(|a, b| a < b));
            assert!(
                lists
                    .iter()
                    .all(|list| (shortest..=longest).contains(&list.items().unwrap().len()))
            );
            assert_eq!(domain.size(), Some(lists.len().into()));
        }
    }
}
