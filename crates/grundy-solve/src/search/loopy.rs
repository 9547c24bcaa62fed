//! Games that can cycle, by retrograde analysis: Smith's generalised Grundy values.
//!
//! Values are given in rounds. In round k a position gets value k if it has options of every
//! smaller value, none of value k, and each option that is still without a value can be answered
//! by a move to value k. A position that never gets one is infinite, and is described by the finite
//! values among its options.

use grundy_core::{Budget, Halt, Lease, Nimber, Outcome, Result, finish};

use super::Expand;
use super::memo::{Entry, Memo};

/// A generalised Grundy value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopyValue {
    /// Plays like a Nim heap.
    Finite(Nimber),
    /// Can put off the end for ever. Holds the finite values that it can move to.
    Infinite(Vec<Nimber>),
}

impl LoopyValue {
    /// The value of the sum of two games.
    pub fn plus(&self, other: &LoopyValue) -> LoopyValue {
        use LoopyValue::{Finite, Infinite};
        match (self, other) {
            (Finite(a), Finite(b)) => Finite(a ^ b),
            (Finite(a), Infinite(exits)) | (Infinite(exits), Finite(a)) => {
                Infinite(exits.iter().map(|exit| exit ^ a).collect())
            }
            (Infinite(_), Infinite(_)) => Infinite(Vec::new()),
        }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match self {
            LoopyValue::Finite(value) => value.outcome(),
            LoopyValue::Infinite(exits) if exits.contains(&Nimber::ZERO) => Outcome::N,
            LoopyValue::Infinite(_) => Outcome::Draw,
        }
    }

    /// The value, if it is finite.
    pub fn finite(&self) -> Option<&Nimber> {
        match self {
            LoopyValue::Finite(value) => Some(value),
            LoopyValue::Infinite(_) => None,
        }
    }
}

/// A directed graph on the vertices from 0, with each vertex's arcs side by side.
pub struct Digraph {
    starts: Vec<u32>,
    heads: Vec<u32>,
}

impl Digraph {
    /// The graph with these arcs, each a tail and a head. There must be fewer than 2^32.
    pub fn new(vertices: usize, arcs: impl Iterator<Item = (u32, u32)> + Clone) -> Digraph {
        let mut starts = vec![0_u32; vertices + 2];
        arcs.clone().for_each(|(tail, _)| starts[tail as usize + 2] += 1);
        (2..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut heads = vec![0; starts[vertices + 1] as usize];
        arcs.for_each(|(tail, head)| {
            let next = &mut starts[tail as usize + 1];
            heads[*next as usize] = head;
            *next += 1;
        });
        starts.pop();
        Digraph { starts, heads }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    /// The heads of the arcs from `vertex`.
    #[inline]
    pub fn from(&self, vertex: u32) -> &[u32] {
        &self.heads
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    fn reversed(&self) -> Digraph {
        let tails = 0..self.vertices() as u32;
        Digraph::new(
            self.vertices(),
            tails.flat_map(|tail| self.from(tail).iter().map(move |&head| (head, tail))),
        )
    }
}

const INFINITE: u32 = u32::MAX;

/// The generalised value of every vertex of a graph.
pub struct Labels {
    values: Vec<u32>,
    /// How many steps of its round came before each value was given.
    depths: Vec<u32>,
}

impl Labels {
    /// Labels `graph`. A vertex and its arcs are visited once for each value below its own.
    pub fn new(graph: &Digraph, budget: &Budget) -> Result<Labels> {
        let vertices = graph.vertices();
        let _lease = budget.lease(28 * vertices + 4 * graph.heads.len())?;
        let reversed = graph.reversed();
        let (mut values, mut depths) = (vec![INFINITE; vertices], vec![0; vertices]);
        // The round in which each vertex was last found to have an option of that round's value.
        let mut answered = vec![INFINITE; vertices];
        // For each candidate, its options that are neither valued earlier nor answered.
        let mut waiting = vec![0_u32; vertices];
        let mut candidates: Vec<u32> = (0..vertices as u32).collect();
        for round in 0.. {
            if candidates.is_empty() {
                break;
            }
            let mut ready = Vec::new();
            for &vertex in &candidates {
                let open = graph
                    .from(vertex)
                    .iter()
                    .filter(|&&option| values[option as usize] == INFINITE);
                waiting[vertex as usize] = open.count() as u32;
                ready.extend((waiting[vertex as usize] == 0).then_some(vertex));
                budget.spend(1 + graph.from(vertex).len())?;
            }
            let mut next = 0;
            while let Some(&vertex) = ready.get(next) {
                next += 1;
                values[vertex as usize] = round;
                for &parent in reversed.from(vertex) {
                    if values[parent as usize] != INFINITE
                        || std::mem::replace(&mut answered[parent as usize], round) == round
                    {
                        continue;
                    }
                    // An answered vertex cannot get this round's value.
                    waiting[parent as usize] = 0;
                    budget.spend(1 + reversed.from(parent).len())?;
                    for &grandparent in reversed.from(parent) {
                        let count = &mut waiting[grandparent as usize];
                        if *count == 1 {
                            ready.push(grandparent);
                            depths[grandparent as usize] = depths[vertex as usize] + 1;
                        }
                        *count = count.saturating_sub(1);
                    }
                }
            }
            candidates.retain(|&vertex| {
                waiting[vertex as usize] = 0;
                answered[vertex as usize] == round
            });
        }
        Ok(Labels { values, depths })
    }

    /// The value of `vertex` in the graph that was labelled.
    pub fn value(&self, graph: &Digraph, vertex: u32) -> LoopyValue {
        let finite = |vertex: u32| {
            Some(self.values[vertex as usize]).filter(|&value| value != INFINITE).map(Nimber::new)
        };
        finite(vertex).map_or_else(
            || {
                LoopyValue::Infinite(
                    graph.from(vertex).iter().filter_map(|&option| finite(option)).collect(),
                )
            },
            LoopyValue::Finite,
        )
    }

    /// How far a vertex of finite value is from the end: by value, then by depth. It depends only
    /// on what the vertex reaches. A winner who always moves to the least sum of ranks ends the game.
    pub fn rank(&self, vertex: u32) -> i64 {
        let value = self.values[vertex as usize].min(1 << 30);
        i64::from(value) << 32 | i64::from(self.depths[vertex as usize])
    }
}

/// The part of a game that some positions can reach, labelled.
pub struct Loopy {
    /// Each entry is the position's vertex.
    memo: Memo,
    graph: Digraph,
    labels: Labels,
    _lease: Lease,
}

impl Loopy {
    /// Explores and labels all that `roots` reach, or gives `None` if a move there splits.
    pub fn explore(
        game: &dyn Expand,
        roots: impl Iterator<Item = Vec<u8>>,
        budget: &Budget,
    ) -> Result<Option<Loopy>> {
        let (mut memo, mut nodes, mut lease) = (Memo::default(), Vec::new(), Lease::default());
        let vertex = |key: &[u8], memo: &mut Memo, nodes: &mut Vec<_>| -> Result<u32> {
            let node = memo.intern(key, budget)?;
            if memo.entry(node) == Entry::UNKNOWN {
                memo.set(node, Entry(nodes.len() as u32));
                nodes.push(node);
            }
            Ok(memo.entry(node).0)
        };
        // Vertex 0 is the empty sum, under a key that is too short for the list it announces.
        vertex(&[0xff, 0xff], &mut memo, &mut nodes)?;
        for root in roots {
            vertex(&root, &mut memo, &mut nodes)?;
        }
        let mut graph = Digraph { starts: vec![0, 0], heads: Vec::new() };
        let mut splits = false;
        while let Some(&node) = nodes.get(graph.vertices()) {
            let key = memo.key(node).to_vec();
            finish(game.expand(&key, budget, &mut |terms| {
                splits = terms.iter().len() > 1;
                if splits {
                    return Err(Halt::Enough);
                }
                graph.heads.push(
                    terms
                        .iter()
                        .next()
                        .map_or(Ok(0), |term| vertex(term, &mut memo, &mut nodes))?,
                );
                Ok(lease.cover(budget, 8 * graph.heads.len() + 24 * nodes.len())?)
            }))?;
            if splits {
                return Ok(None);
            }
            graph
                .starts
                .push(u32::try_from(graph.heads.len()).map_err(|_| budget.out_of_memory())?);
            if graph.vertices().is_multiple_of(1 << 10) {
                budget.report(graph.vertices(), None)?;
            }
        }
        let labels = Labels::new(&graph, budget)?;
        Ok(Some(Loopy { memo, graph, labels, _lease: lease }))
    }

    /// The value and the [rank](Labels::rank) of a position, if it was reached.
    pub fn get(&self, key: &[u8]) -> Option<(LoopyValue, i64)> {
        let vertex = self.memo.entry(self.memo.find(key)?).0;
        Some((self.labels.value(&self.graph, vertex), self.labels.rank(vertex)))
    }
}
