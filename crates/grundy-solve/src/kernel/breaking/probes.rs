//! Probes: one heap of a split and a take, tried for a whole block of heaps at once.
//!
//! Across a block, the split's other heap runs through consecutive heaps. So one read from the
//! bitmap of one value says where the two heaps xor to the value sought.

use crate::simd::Simd;

/// Probes that need only one shift between them.
const BATCH: usize = 8;

/// The fixed heap's value, and how far back the other heap is: that heap's size plus the take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe {
    pub value: u16,
    pub back: u32,
}

/// Where bitmaps keep a heap: bit k of a value's bitmap stands for heap `first block - span + k`.
#[derive(Clone, Copy)]
pub struct Layout {
    /// A power of 2 above every value so far.
    pub size: usize,
    /// The bytes of one bitmap; a power of 2.
    pub stride: usize,
    /// How far back probes may look; a multiple of 8.
    pub span: usize,
}

/// Probes that share their place within a byte. Each is the byte that it reads for value 0.
#[derive(Clone, Copy)]
pub struct Batch {
    shift: u32,
    bytes: [u32; BATCH],
}

impl Batch {
    /// A batch that makes one probe, over and over.
    pub fn of(probe: Probe, layout: Layout) -> Batch {
        let bit = layout.span - probe.back as usize;
        let byte = usize::from(probe.value) * layout.stride + bit / 8;
        Batch { shift: bit as u32 % 8, bytes: [byte as u32; BATCH] }
    }
}

/// Probes in batches, in about the order they came.
#[derive(Default)]
pub struct Probes {
    pub batches: Vec<Batch>,
    /// For each shift, the batch that is being filled and the probes in it; 0 if there is none.
    filling: [(u32, u8); 8],
}

impl Probes {
    pub fn add(&mut self, probe: Probe, layout: Layout) {
        let batch = Batch::of(probe, layout);
        let (index, len) = &mut self.filling[batch.shift as usize];
        if *len == 0 {
            *index = self.batches.len() as u32;
            self.batches.push(batch);
        }
        self.batches[*index as usize].bytes[usize::from(*len)] = batch.bytes[0];
        *len = (*len + 1) % BATCH as u8;
    }

    pub fn len(&self) -> usize {
        BATCH * self.batches.len()
    }

    /// The probes, some of them several times.
    pub fn iter(&self, layout: Layout) -> impl Iterator<Item = Probe> {
        self.batches.iter().flat_map(move |batch| {
            batch.bytes.map(|byte| Probe {
                value: (byte as usize / layout.stride) as u16,
                back: (layout.span - byte as usize % layout.stride * 8) as u32 - batch.shift,
            })
        })
    }
}

/// The bitmaps, as the probes of one block read them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub bytes: &'a [u8],
    pub layout: Layout,
}

impl View<'_> {
    /// The heaps of the block at which some probe of `batches` makes `value`.
    #[inline(always)]
    pub fn probe<S: Simd>(self, simd: S, value: usize, batches: &[Batch]) -> S::Bits {
        let (key, last) = (
            (value * self.layout.stride) as u32,
            (self.layout.size * self.layout.stride - 1) as u32,
        );
        // The mask changes no index, but it proves them all in bounds at once.
        let (bytes, mut found) = (&self.bytes[..last as usize + 64], simd.splat(0));
        for batch in batches {
            let mut bits = simd.splat(0);
            for byte in batch.bytes {
                let at = ((byte ^ key) & last) as usize;
                bits = simd.or(bits, simd.load(&bytes[at..at + 64]));
            }
            found = simd.or(found, simd.shift_down(bits, batch.shift));
        }
        found
    }
}
