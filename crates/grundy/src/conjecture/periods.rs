//! Fitting a period, with or without a step, to the values of a game on one number.

use grundy_core::{Position, Quantity, Regularity, Result};

use super::Evidence;

/// The longest period, and how often it must be seen to repeat.
const LONGEST: usize = 400;
const LAPS: usize = 6;

pub fn fit(evidence: &Evidence<'_>) -> Result<Option<(String, Regularity)>> {
    if !evidence.samples.iter().enumerate().all(|(n, sample)| sample.position == Position::from(n))
    {
        return Ok(None);
    }
    let values: Vec<_> = evidence.samples.iter().map(|sample| sample.truth).collect();
    let found = (1..=LONGEST.min(values.len() / 2 / LAPS)).find_map(|period| {
        let saltus = values[values.len() - 1] - values[values.len() - 1 - period];
        let start = (0..values.len() - period)
            .rfind(|&n| values[n + period] - values[n] != saltus)
            .map_or(0, |n| n + 1);
        (start < values.len() / 2 && saltus >= 0).then_some((start, period, saltus))
    });
    Ok(found.map(|(start, period, saltus)| {
        let at = |residue: usize| start + (residue + period - start % period) % period;
        let cycle: Vec<_> = (0..period)
            .map(|residue| values[at(residue)] - saltus * (at(residue) / period) as i64)
            .collect();
        let rise = if saltus == 0 { String::new() } else { format!(" + n // {period} * {saltus}") };
        let mut value = format!("{cycle:?}[n % {period}]{rise}");
        if start > 0 {
            value = format!("(if n < {start} then {:?}[n] else {value})", &values[..start]);
        }
        let (preperiod, period) = (start.into(), period.into());
        let kind = match saltus {
            0 => Regularity::Periodic { preperiod, period },
            _ => Regularity::ArithmeticPeriodic { preperiod, period, saltus: saltus.into() },
        };
        (
            format!("n => {value}{}", if evidence.of == Quantity::Grundy { "" } else { " == 0" }),
            kind,
        )
    }))
}
