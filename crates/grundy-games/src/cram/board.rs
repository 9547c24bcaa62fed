//! Cram on bitboards: dominoes, regions and symmetry.

use super::word::Word;

/// Free cells, in rows of `STRIDE` bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Board<W, const STRIDE: u32>(pub W);

fn places<W: Word>(mut cells: W) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (cells != W::default()).then(|| cells.first())?;
        cells = cells & cells.plus(!W::default());
        Some(place)
    })
}

impl<W: Word, const STRIDE: u32> Board<W, STRIDE> {
    const FIRST_COLUMN: u128 = u128::MAX / ((1 << STRIDE) - 1);

    pub fn is_empty(self) -> bool {
        self.0 == W::default()
    }

    /// The places that have one of `cells` above them, to their left, to their right, and below.
    fn beside(cells: W) -> [W; 4] {
        let inner = W::of(!Self::FIRST_COLUMN);
        [cells << STRIDE, cells << 1 & inner, (cells & inner) >> 1, cells >> STRIDE]
    }

    fn around(cells: W) -> W {
        Self::beside(cells).into_iter().fold(W::default(), |all, side| all | side)
    }

    /// The cells with just one free neighbour.
    fn leaves(self) -> W {
        let [above, left, right, below] = Self::beside(self.0);
        self.0 & (above ^ left ^ right ^ below) & !(above & left | right & below)
    }

    /// What each domino leaves, after the domino's squared distance from the centre, in eighths of a cell.
    pub fn options(self) -> impl Iterator<Item = (u32, Self)> {
        let (x, y) =
            places(self.0).fold((0, 0), |(x, y), cell| (x + cell % STRIDE, y + cell / STRIDE));
        let ([x, y], [_, _, right, below]) =
            ([x, y].map(|total| 8 * total / self.0.count()), Self::beside(self.0));
        let dominoes = places(self.0 & right)
            .map(|cell| (cell, cell + 1))
            .chain(places(self.0 & below).map(|cell| (cell, cell + STRIDE)));
        dominoes.map(move |(cell, other)| {
            let dx = x.abs_diff(4 * (cell % STRIDE + other % STRIDE));
            let dy = y.abs_diff(4 * (cell / STRIDE + other / STRIDE));
            (dx * dx + dy * dy, Board(self.0 ^ W::from(true) << cell ^ W::from(true) << other))
        })
    }

    /// How many dominoes fit, and how many cells are leaves, corners of a free square, in no such
    /// square, and in a straight corridor.
    pub fn features(self) -> [u32; 5] {
        let (cells, [above, left, right, below]) = (self.0, Self::beside(self.0));
        let squares = cells & right & (cells & right) >> STRIDE;
        let covered = (squares | squares << 1) | (squares | squares << 1) << STRIDE;
        let corridors = cells & (above & below & !(left | right) | left & right & !(above | below));
        [
            (cells & right).count() + (cells & below).count(),
            self.leaves().count(),
            squares.count(),
            (cells & !covered).count(),
            corridors.count(),
        ]
    }

    /// Whether a half turn maps a region to itself, but no domino to itself or onto its image. The
    /// second player then mirrors every move, so the value is 0. The region must be a least image.
    pub fn is_mirrored(self) -> bool {
        if self.is_empty() {
            return true;
        }
        let (first, last) = (self.0.first(), self.0.last());
        if self.0.reversed() >> (8 * size_of::<W>() as u32 - 1 - last) << first != self.0 {
            return false;
        }
        // Reversing the bits is a half turn only if no column wraps round.
        let width = first % STRIDE + last % STRIDE;
        let beyond =
            !(Self::FIRST_COLUMN << STRIDE.min(width + 1)).wrapping_sub(Self::FIRST_COLUMN);
        let is_free = |cell: u32| self.0 >> cell & W::from(true) != W::default();
        let (rows, sum) = (first / STRIDE + last / STRIDE, first + last);
        let centred = match (rows % 2, width % 2) {
            (1, 1) => false,
            (0, _) => is_free(sum / 2),
            _ => is_free((sum - STRIDE) / 2),
        };
        width < STRIDE && self.0 & W::of(beyond) == W::default() && !centred
    }

    /// The cells that matter. A lone one does not, and of two leaves on one cell only one can be covered.
    fn pruned(self) -> W {
        let [above, left, right, below] = Self::beside(self.leaves()).map(|hubs| hubs & self.0);
        let spare = Self::beside(left & above)[2]
            | Self::beside(right & (above | left))[1]
            | Self::beside(below & (above | left | right))[0];
        self.0 & Self::around(self.0) & !spare
    }

    /// The regions, each in its least image.
    pub fn regions(self) -> impl Iterator<Item = Self> {
        let mut rest = self.pruned();
        std::iter::from_fn(move || {
            let (mut region, mut grown) = (W::default(), W::from(true) << places(rest).next()?);
            while grown != region {
                // Adding carries along a run of cells, so a row is crossed in one step.
                let runs = rest & W::of(!Self::FIRST_COLUMN);
                (region, grown) = (
                    grown,
                    (grown | Self::around(grown) | (runs.plus(grown << 1 & runs) ^ runs) & runs)
                        & rest,
                );
            }
            rest = rest ^ region;
            Some(Board(region.least_image::<STRIDE>()))
        })
    }
}
