//! The vertices that some maximum matching leaves out, by Edmonds' blossom algorithm.
//!
//! A tree is grown from each unmatched vertex. One that finds no augmenting path never will, so it
//! is left standing; the vertices at an even depth in those trees are the answer (Gallai, Edmonds).

use grundy_core::{Budget, Result};
use grundy_solve::search::Digraph;

use crate::edges::Edges;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Free,
    Even,
    Odd,
    /// Left out of the graph, or odd in a tree that stands.
    Gone,
}

#[derive(Clone, Copy)]
struct Vertex {
    mark: Mark,
    mate: u32,
    /// The neighbour through which an alternating path from the root reaches it.
    link: u32,
    /// Towards the base of its blossom.
    base: u32,
    stamp: u64,
}

struct Forest {
    vertices: Vec<Vertex>,
    /// The vertices of the tree being grown, and the even ones that are still to be scanned.
    tree: Vec<u32>,
    queue: std::collections::VecDeque<u32>,
    stamp: u64,
}

impl Forest {
    fn at(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.at(vertex).base != vertex {
            let parent = self.at(vertex).base;
            self.at(vertex).base = self.at(parent).base;
            vertex = parent;
        }
        vertex
    }

    fn mark(&mut self, vertex: u32, mark: Mark) {
        self.at(vertex).mark = mark;
        self.tree.push(vertex);
        self.queue.extend((mark == Mark::Even).then_some(vertex));
    }

    fn common_base(&mut self, mut a: u32, mut b: u32) -> u32 {
        self.stamp += 1;
        loop {
            if a != NONE {
                let (base, stamp) = (self.base(a), self.stamp);
                if std::mem::replace(&mut self.at(base).stamp, stamp) == stamp {
                    return base;
                }
                a = Some(self.at(base).mate)
                    .filter(|&mate| mate != NONE)
                    .map_or(NONE, |mate| self.at(mate).link);
            }
            (a, b) = (b, a);
        }
    }

    /// Folds the path from `vertex` up to `base` into a blossom that the edge to `other` closes.
    fn contract(&mut self, mut vertex: u32, mut other: u32, base: u32) {
        while self.base(vertex) != base {
            self.at(vertex).link = other;
            other = self.at(vertex).mate;
            if self.at(other).mark == Mark::Odd {
                self.mark(other, Mark::Even);
            }
            for member in [vertex, other] {
                if self.at(member).base == member {
                    self.at(member).base = base;
                }
            }
            vertex = self.at(other).link;
        }
    }

    /// Grows the tree of `root`, and says whether that enlarged the matching.
    fn grow(
        &mut self,
        root: u32,
        edges: &Edges,
        incidence: &Digraph,
        budget: &Budget,
    ) -> Result<bool> {
        self.mark(root, Mark::Even);
        while let Some(vertex) = self.queue.pop_front() {
            budget.spend(8 * incidence.from(vertex).len())?;
            for mut next in incidence.from(vertex).iter().map(|&edge| edges.across(edge, vertex)) {
                let seen = *self.at(next);
                match seen {
                    Vertex { mark: Mark::Free, mate: NONE, .. } => {
                        self.at(next).link = vertex;
                        while next != NONE {
                            let link = self.at(next).link;
                            self.at(next).mate = link;
                            next = std::mem::replace(&mut self.at(link).mate, next);
                        }
                        return Ok(true);
                    }
                    Vertex { mark: Mark::Free, mate, .. } => {
                        self.at(next).link = vertex;
                        self.mark(next, Mark::Odd);
                        self.mark(mate, Mark::Even);
                    }
                    Vertex { mark: Mark::Even, .. } if self.base(vertex) != self.base(next) => {
                        let base = self.common_base(vertex, next);
                        self.contract(vertex, next, base);
                        self.contract(next, vertex, base);
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

/// For each vertex of the graph without `removed`, whether some maximum matching leaves it out.
pub fn avoidable(
    edges: &Edges,
    incidence: &Digraph,
    removed: &[u32],
    budget: &Budget,
) -> Result<Vec<bool>> {
    budget.spend(8 * edges.len())?;
    let vertices = (0..edges.len() as u32).map(|base| Vertex {
        mark: Mark::Free,
        mate: NONE,
        link: NONE,
        base,
        stamp: 0,
    });
    let mut forest = Forest {
        vertices: vertices.collect(),
        tree: Vec::new(),
        queue: Default::default(),
        stamp: 0,
    };
    removed.iter().for_each(|&vertex| forest.at(vertex).mark = Mark::Gone);
    for root in 0..edges.len() as u32 {
        if let Vertex { mark: Mark::Free, mate: NONE, .. } = forest.at(root) {
            let enlarged = forest.grow(root, edges, incidence, budget)?;
            forest.queue.clear();
            while let Some(member) = forest.tree.pop() {
                let vertex = forest.at(member);
                match vertex.mark {
                    _ if enlarged => (vertex.mark, vertex.base) = (Mark::Free, member),
                    Mark::Odd => vertex.mark = Mark::Gone,
                    _ => {}
                }
            }
        }
    }
    Ok(forest.vertices.iter().map(|vertex| vertex.mark == Mark::Even).collect())
}
