//! Functions of lists.

use std::sync::Arc;

use grundy_core::Int;

use super::{Builtin, builtin};
use crate::fault::{Fault, Run};
use crate::operators::{self, place};
use crate::value::{Meter, Value};

pub static FUNCTIONS: &[Builtin] = &[
    Builtin { keeps_ranges: true, ..builtin("len", 1..=1, |args, _| Ok(args[0].len()?.into())) },
    Builtin {
        keeps_ranges: true,
        ..builtin("indices", 1..=1, |args, _| {
            operators::range(Int::ZERO, args[0].len()? - 1, Int::ONE)
        })
    },
    Builtin { keeps_ranges: true, ..builtin("reversed", 1..=1, reversed) },
    Builtin { keeps_ranges: true, ..builtin("without", 2..=2, without) },
    builtin("sorted", 1..=1, |args, meter| meter.list(sorted(&args[0])?)),
    builtin("set", 1..=1, |args, meter| meter.list(set(&args[0])?)),
    builtin("enumerate", 1..=1, |args, meter| {
        meter.gather(
            args[0].items()?.iter().enumerate().map(|(at, item)| pair(at.into(), item.clone())),
        )
    }),
    builtin("zip", 2..=2, |args, meter| {
        meter.gather(
            args[0].items()?.iter().zip(args[1].items()?).map(|(a, b)| pair(a.clone(), b.clone())),
        )
    }),
    builtin("flatten", 1..=1, flatten),
    builtin("count", 2..=2, |args, _| {
        Ok(args[0].items()?.iter().filter(|&item| *item == args[1]).count().into())
    }),
    builtin("put", 3..=3, put),
    builtin("remove", 2..=2, remove),
    builtin("subsets", 1..=2, subsets),
    builtin("partitions", 1..=2, partitions),
    builtin("neighbors", 1..=1, |args, meter| meter.list(neighbors(&args[0])?)),
    builtin("components", 1..=1, components),
];

fn pair(a: Value, b: Value) -> Value {
    Value::list([a, b].into())
}

fn sorted(list: &Value) -> Run<Vec<Value>> {
    let mut items = list.items()?.to_vec();
    items.sort_unstable();
    Ok(items)
}

fn set(list: &Value) -> Run<Vec<Value>> {
    let mut items = sorted(list)?;
    items.dedup();
    Ok(items)
}

fn reversed(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    match &args[0] {
        Value::Range(range) => {
            operators::range(range.get(&(&range.len - 1)).int()?, range.first.clone(), -&range.step)
        }
        list => meter.list(list.items()?.iter().rev().cloned().collect::<Arc<[_]>>()),
    }
}

fn flatten(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let items = args[0].items()?.iter().flat_map(|item| {
        if let Value::List(inner, _) = item { inner } else { std::slice::from_ref(item) }
    });
    meter.gather(items.cloned())
}

fn put(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let at = place(&args[0], &args[1])?.to_usize();
    let items = args[0]
        .items()?
        .iter()
        .enumerate()
        .map(|(index, item)| if Some(index) == at { &args[2] } else { item });
    meter.list(items.cloned().collect::<Arc<[_]>>())
}

fn remove(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (before, after) =
        args[0].items()?.split_at(place(&args[0], &args[1])?.to_usize().unwrap_or(0));
    meter.list(before.iter().chain(&after[1..]).cloned().collect::<Arc<[_]>>())
}

fn without(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (list, mut kept) = (meter.build(args[0].clone())?, Vec::new());
    let many = if args[1].len()? > 16 && matches!(args[1], Value::List(..)) {
        Some(sorted(&args[1])?)
    } else {
        None
    };
    meter.budget.spend(args[1].weight())?;
    for item in list.items()? {
        if !many.as_ref().map_or_else(
            || operators::contains(&args[1], item),
            |many| Ok(many.binary_search(item).is_ok()),
        )? {
            kept.push(item.clone());
        }
    }
    meter.list(kept)
}

/// The size that a second argument asks for, where one that no list has stands for all too large.
fn wanted_size(args: &[Value]) -> Run<Option<usize>> {
    args.get(1).map(|size| Ok(size.int()?.to_usize().unwrap_or(usize::MAX))).transpose()
}

fn subsets(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let items = args[0].items()?;
    let sizes = wanted_size(args)?.map_or(0..=items.len(), |size| size..=size.min(items.len()));
    let next = |chosen: &Vec<usize>| {
        let moved = (0..chosen.len()).rfind(|&at| chosen[at] + chosen.len() - at < items.len())?;
        Some(
            chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(chosen.len()).collect(),
        )
    };
    let all = sizes.flat_map(|size| std::iter::successors(Some((0..size).collect()), next));
    meter
        .gather(all.map(|chosen| Value::list(chosen.iter().map(|&at| items[at].clone()).collect())))
}

fn partitions(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let (total, size) = (args[0].int()?, wanted_size(args)?);
    let count = size.or(total.to_usize()).unwrap_or(usize::MAX);
    if total.is_negative()
        || (size.is_some() && (total < Int::from(count) || (count == 0 && total > 0)))
    {
        return meter.list([]);
    }
    meter.room(count)?;
    // After `parts`, the least way to make up `rest` from parts of at least `least`.
    let finish = |mut parts: Vec<Int>, least: Int, rest: Int| {
        let more =
            size.map_or_else(|| (&rest / &least).to_usize(), |size| Some(size - parts.len()))?;
        let last = rest - &least * (more as i64 - 1);
        if more > 0 {
            parts.extend(std::iter::repeat_n(least.clone(), more - 1).chain([last.clone()]));
        }
        (last >= least).then_some(parts)
    };
    let next = |parts: &Vec<Int>| {
        (0..parts.len().saturating_sub(1)).rev().find_map(|at| {
            finish(parts[..at].to_vec(), &parts[at] + 1, parts[at..].iter().cloned().sum())
        })
    };
    let all = std::iter::successors(finish(Vec::new(), Int::ONE, total), next);
    meter.gather(all.map(|parts| Value::list(parts.into_iter().map(Value::from).collect())))
}

fn neighbors(cell: &Value) -> Run<[Value; 4]> {
    let [x, y] = cell.items()? else {
        return Err(Fault::new(format!("needs a cell (x, y), but got {}", cell.describe())));
    };
    let (x, y) = (x.int()?, y.int()?);
    Ok([(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(dx, dy)| pair((&x + dx).into(), (&y + dy).into())))
}

fn components(args: &[Value], meter: &mut Meter<'_>) -> Run<Value> {
    let cells = set(&args[0])?;
    let (mut seen, mut groups) = (vec![false; cells.len()], Vec::new());
    for first in 0..cells.len() {
        let (mut group, mut next) =
            (Vec::from_iter((!std::mem::replace(&mut seen[first], true)).then_some(first)), 0);
        while let Some(&cell) = group.get(next) {
            let present = neighbors(&cells[cell])?
                .into_iter()
                .filter_map(|other| cells.binary_search(&other).ok());
            group.extend(present.filter(|&other| !std::mem::replace(&mut seen[other], true)));
            next += 1;
        }
        group.sort_unstable();
        groups.extend(
            (next > 0)
                .then(|| Value::list(group.iter().map(|&cell| cells[cell].clone()).collect())),
        );
    }
    meter.list(groups)
}
