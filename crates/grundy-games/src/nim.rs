//! Nim: take any number from one heap.
//!
//! A heap of n can move to every smaller heap and to no other, so its value is n.

use grundy_core::*;
use grundy_solve::{Known, Method, MoveList, Sink, Spectrum, Theory};

use crate::{CatalogEntry, heap};

pub(crate) static ENTRY: CatalogEntry = CatalogEntry {
    usage: "nim",
    aliases: &["nimm", "尼姆博弈"],
    position: heap::HEAPS,
    rules: "take any number from one heap",
    method: "Bouton's theorem: the player to move loses when the heaps xor to 0",
    example: "nim 14 21 39",
    build: |_| Ok(Box::new(Nim)),
};

const THEOREM: Method = Method::proved("Bouton's theorem");

/// The game.
pub struct Nim;

impl Game for Nim {
    type State = Position;

    fn moves(&self, from: &Position, visit: &mut Visitor<'_, Position>) -> Flow {
        Int::ZERO.up_to(&(from.number()? - 1)).try_for_each(|left| visit.to(left))
    }

    fn name(&self) -> String {
        "nim".to_owned()
    }

    fn label(&self, from: &Position, to: &[Position]) -> Option<String> {
        heap::take_label(from, to)
    }
}

impl Theory for Nim {
    fn shape(&self) -> Shape {
        Shape::Heap
    }

    fn allows(&self, from: &Position, to: &[Position], _: &Budget) -> Result<Option<bool>> {
        Ok(Some(heap::taken(from, to).is_some()))
    }

    fn start(&self, typed: &Position, _: &Budget) -> Result<Position> {
        heap::start(typed)
    }

    fn is_nim_like(&self) -> bool {
        true
    }

    fn grundy(&mut self, position: &Position, _: &Budget) -> Result<Option<Known<Nimber>>> {
        THEOREM.gives(Nimber::new(position.number()?.clone()))
    }

    fn moves_to(
        &mut self,
        from: &Position,
        target: &Nimber,
        list: &mut MoveList<'_>,
    ) -> Result<bool> {
        if target.size() < from.number()? {
            list.add(self, from, || vec![target.size().clone().into()])?;
        }
        Ok(true)
    }

    fn table(
        &mut self,
        ranges: &[Span],
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<Basis>> {
        heap::stream(&ranges[0], budget, sink, Int::clone)
    }

    fn spectrum(&self, ranges: &[Span], budget: &Budget) -> Result<Option<Spectrum>> {
        Spectrum::of_interval(ranges[0].first(), &(ranges[0].last() + 1), budget).map(Some)
    }

    fn count_losing(&self, ranges: &[Span], _: &Budget) -> Result<Option<Int>> {
        Ok(Some(u8::from(ranges[0].first().is_zero()).into()))
    }

    fn pattern(&mut self, _: &Budget) -> Result<Option<Pattern>> {
        let values = Regularity::ArithmeticPeriodic {
            preperiod: Int::ZERO,
            period: Int::ONE,
            saltus: Int::ONE,
        };
        let outcomes = Regularity::Periodic { preperiod: Int::ONE, period: Int::ONE };
        Ok(Some(Pattern::from(vec![
            THEOREM.finding(Quantity::Grundy, values, "n => n"),
            THEOREM.finding(Quantity::Outcome, outcomes, "n => n == 0"),
        ])))
    }

    // The xor columns of the sum say all there is to say.
    fn explain(&mut self, _: &Position, _: &Budget) -> Result<Option<Vec<String>>> {
        Ok(Some(Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn theory_agrees_with_brute_force() {
        agrees("nim", heaps(40));
    }
}
