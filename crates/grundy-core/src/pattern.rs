//! What `pattern` returns.

use crate::{Basis, Int, Quantity};

/// The regularities found in a game's values.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pattern {
    /// The greatest heap whose value was computed; 0 where a theorem needed none.
    pub checked_to: Int,
    /// What was found, best first.
    pub findings: Vec<Finding>,
    /// The largest value up to `checked_to` and the first heap that has it, where nothing was found.
    pub largest: Option<(Int, Int)>,
    /// The last heap up to `checked_to` whose value is rare, where nothing was found and the game
    /// has a sparse space.
    pub last_rare: Option<Int>,
}

impl From<Vec<Finding>> for Pattern {
    fn from(findings: Vec<Finding>) -> Pattern {
        Pattern { findings, ..Pattern::default() }
    }
}

/// One regularity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether it describes values or only outcomes.
    pub of: Quantity,
    /// Its form.
    pub kind: Regularity,
    /// How far it can be trusted.
    pub basis: Basis,
    /// The theorem or the evidence, in words.
    pub method: String,
    /// `PATTERN => EXPR` in the rule language: the value, or for outcomes a condition that holds
    /// at the P-positions. `None` if it is too long to write.
    pub formula: Option<String>,
}

impl Finding {
    #[doc(hidden)]
    pub fn proved(
        of: Quantity,
        kind: Regularity,
        method: &str,
        formula: Option<String>,
    ) -> Finding {
        Finding { of, kind, basis: Basis::Proved, method: method.to_owned(), formula }
    }
}

/// The form of a [`Finding`]. Preperiods and periods are the least ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Regularity {
    /// G(n + period) = G(n) for every n ≥ preperiod.
    Periodic {
        /// The first heap of the periodic part.
        preperiod: Int,
        /// The length of what repeats.
        period: Int,
    },
    /// G(n + period) = G(n) + saltus for every n ≥ preperiod.
    ArithmeticPeriodic {
        /// The first heap of the regular part.
        preperiod: Int,
        /// The length of what repeats.
        period: Int,
        /// How much the values rise in one period.
        saltus: Int,
    },
    /// The formula is all there is to say.
    Formula,
}
