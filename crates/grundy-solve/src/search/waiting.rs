//! What the positions on a search's path are waiting for, so that few are expanded twice.

use super::memo::{Memo, Node};

/// A position with more unknown terms than this among its options is expanded again instead.
const MOST_KEPT: usize = 256;

struct Frame {
    node: Node,
    /// The values of its known options; `None` once something could not be kept.
    seen: Option<u64>,
    /// Where its terms start.
    first: usize,
}

#[derive(Default)]
pub struct Waiting {
    frames: Vec<Frame>,
    /// Unknown terms. The last of each option has the xor of that option's known terms beside it.
    terms: Vec<(Node, Option<u32>)>,
}

impl Waiting {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.frames[..]) + size_of_val(&self.terms[..])
    }

    pub fn open(&mut self, node: Node) {
        self.frames.push(Frame { node, seen: Some(0), first: self.terms.len() });
    }

    /// Records an option of the latest position: the xor of its known terms, and the others.
    #[inline]
    pub fn note(&mut self, known: u32, unknown: &[Node]) {
        let Some(frame @ Frame { seen: Some(_), .. }) = self.frames.last_mut() else { return };
        match unknown.split_last() {
            // Values from 64 on matter only if the mex is that large, which `finish` will see.
            None => frame.seen = frame.seen.map(|seen| seen | 1_u64.unbounded_shl(known)),
            Some(_) if self.terms.len() - frame.first + unknown.len() > MOST_KEPT => {
                frame.seen = None;
                self.terms.truncate(frame.first);
            }
            Some((&last, others)) => {
                self.terms.extend(others.iter().map(|&term| (term, None)));
                self.terms.push((last, Some(known)));
            }
        }
    }

    /// Drops the latest position.
    pub fn discard(&mut self) {
        self.frames.pop().into_iter().for_each(|frame| self.terms.truncate(frame.first));
    }

    /// If `node` is the latest position, drops it, and gives its value if enough was kept for that.
    pub fn finish(&mut self, node: Node, memo: &Memo) -> Option<u32> {
        let frame = self.frames.pop_if(|frame| frame.node == node)?;
        let (mut seen, mut sum) = (frame.seen?, 0);
        for (term, known) in self.terms.drain(frame.first..) {
            sum ^= memo.entry(term).0;
            if let Some(known) = known {
                seen |= 1_u64.unbounded_shl(std::mem::take(&mut sum) ^ known);
            }
        }
        Some(seen.trailing_ones()).filter(|&mex| mex < 64)
    }
}
