//! Functions of numbers.

use std::iter::successors;

use grundy_core::{Int, Nimber, primes};

use super::{Builtin, MANY, builtin};
use crate::fault::{Fault, Run};
use crate::value::{Meter, Value};

pub static FUNCTIONS: &[Builtin] = &[
    builtin("min", MANY, |args, _| operands(args)?.iter().min().cloned().ok_or_else(of_nothing)),
    builtin("max", MANY, |args, _| operands(args)?.iter().max().cloned().ok_or_else(of_nothing)),
    builtin("sum", MANY, |args, meter| fold(args, meter, 0, |a, b| a + b)),
    builtin("prod", MANY, |args, meter| fold(args, meter, 1, |a, b| a * b)),
    builtin("gcd", MANY, |args, meter| fold(args, meter, 0, |a, b| a.gcd(&b))),
    builtin("lcm", MANY, |args, meter| {
        fold(args, meter, 1, |a, b| (&a / a.gcd(&b).max(Int::ONE) * b).abs())
    }),
    builtin("xor", MANY, |args, meter| fold(args, meter, 0, |a, b| a ^ b)),
    builtin("mex", MANY, mex),
    builtin("any", MANY, |args, _| Ok(operands(args)?.iter().any(Value::is_true).into())),
    builtin("all", MANY, |args, _| Ok(operands(args)?.iter().all(Value::is_true).into())),
    builtin("abs", 1..=1, |args, _| Ok(args[0].int()?.abs().into())),
    builtin("isqrt", 1..=1, |args, _| Ok(at_least(0, &args[0])?.isqrt().into())),
    builtin("popcount", 1..=1, |args, _| Ok(at_least(0, &args[0])?.count_ones().into())),
    builtin("bit_length", 1..=1, |args, _| Ok(at_least(0, &args[0])?.bit_len().into())),
    builtin("trailing_zeros", 1..=1, |args, _| {
        Ok(at_least(1, &args[0])?.trailing_zeros().unwrap_or(0).into())
    }),
    builtin("is_prime", 1..=1, |args, meter| {
        Ok(primes::is_prime(&args[0].int()?, meter.budget)?.into())
    }),
    builtin("factors", 1..=1, |args, meter| {
        numbers(primes::factors(&at_least(1, &args[0])?, meter.budget)?.into_iter(), meter)
    }),
    builtin("divisors", 1..=1, divisors),
    builtin("primes", 1..=1, |args, meter| up_to(&args[0], primes::all().map(Int::from), meter)),
    builtin("squares", 1..=1, |args, meter| {
        up_to(&args[0], (1_i64..).map(|root| Int::from(root) * root), meter)
    }),
    builtin("fibonaccis", 1..=1, |args, meter| up_to(&args[0], fibonacci_numbers(), meter)),
    builtin("powers", 2..=2, powers),
    builtin("zeckendorf", 1..=1, zeckendorf),
    builtin("digits", 1..=2, digits),
    builtin("number", 1..=2, number),
    builtin("nim_mul", 2..=2, nim_mul),
];

fn of_nothing() -> Fault {
    Fault::new("of an empty list has no value; an `if` before it can rule that out")
}

fn operands(args: &[Value]) -> Run<&[Value]> {
    if let [list] = args { list.items() } else { Ok(args) }
}

fn at_least(least: i64, value: &Value) -> Run<Int> {
    Some(value.int()?).filter(|n| *n >= least).ok_or_else(|| {
        Fault::new(format!("needs at least {least} here, but got {}", value.describe()))
    })
}

fn fold(
    args: &[Value],
    meter: &mut Meter<'_>,
    start: i64,
    join: fn(Int, Int) -> Int,
) -> Run<Value> {
    let held = meter.held;
    operands(args)?.iter().try_fold(Value::Word(start), |total, item| {
        meter.held = held;
        meter.keep(join(total.int()?, item.int()?).into())
    })
}

fn mex(args: &[Value], _: &mut Meter<'_>) -> Run<Value> {
    let mut seen = vec![false; operands(args)?.len()];
    for item in operands(args)? {
        item.int()?
            .to_usize()
            .and_then(|at| seen.get_mut(at))
            .into_iter()
            .for_each(|seen| *seen = true);
    }
    Ok(seen.iter().take_while(|&&seen| seen).count().into())
}

fn numbers(items: impl Iterator<Item = Int>, meter: &mut Meter<'_>) -> Run<Value> {
    meter.gather(items.map(Value::from))
}

fn up_to(last: &Value, members: impl Iterator<Item = Int>, meter: &mut Meter<'_>) -> Run<Value> {
    let last = last.int()?;
    numbers(members.take_while(|member| *member <= last), meter)
}

fn fibonacci_numbers() -> impl Iterator<Item = Int> {
    successors(Some((Int::ONE, Int::from(2))), |(a, b)| Some((b.clone(), a + b)))
        .map(|(term, _)| term)
}

fn divisors(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (n, mut divisors) = (at_least(1, &args[0])?, vec![Int::ONE]);
    for run in primes::factors(&n, meter.budget)?.chunk_by(Int::eq) {
        let earlier = divisors.len();
        meter.room(earlier * (run.len() + 1) * args[0].weight())?;
        (0..earlier * run.len()).for_each(|index| divisors.push(&divisors[index] * &run[0]));
    }
    divisors.sort();
    numbers(divisors.into_iter(), meter)
}

fn powers(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let base = at_least(0, &args[0])?;
    up_to(&args[1], successors(Some(Int::ONE), |power| (base > 1).then(|| power * &base)), meter)
}

fn zeckendorf(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (mut rest, mut terms) = (at_least(0, &args[0])?, Vec::new());
    for term in up_to(&args[0], fibonacci_numbers(), meter)?.items()?.iter().rev() {
        if term.int()? <= rest {
            rest = rest - term.int()?;
            terms.push(term.clone());
        }
    }
    meter.gather(terms.into_iter().rev())
}

fn base(args: &[Value]) -> Run<Int> {
    args.get(1).map_or(Ok(10.into()), |base| at_least(2, base))
}

fn digits(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (mut rest, base, mut digits) = (at_least(0, &args[0])?, base(args)?, Vec::new());
    while digits.is_empty() || !rest.is_zero() {
        meter.budget.spend(rest.bit_len() / 16)?;
        digits.push(&rest % &base);
        rest = rest / &base;
    }
    numbers(digits.into_iter().rev(), meter)
}

fn number(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (base, held) = (base(args)?, meter.held);
    args[0].items()?.iter().try_fold(Value::Word(0), |total, digit| {
        meter.held = held;
        meter.keep((total.int()? * &base + digit.int()?).into())
    })
}

fn nim_mul(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let product = Nimber::new(at_least(0, &args[0])?)
        .times(&Nimber::new(at_least(0, &args[1])?), meter.budget)?;
    meter.keep(product.size().clone().into())
}
