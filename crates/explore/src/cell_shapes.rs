//! Where square, hexagonal and triangular cells are on the screen.
//!
//! A place on the board is in columns and rows, with cell (0, 0) between 0 and 1 on both axes. A place on the screen is
//! in the widths of a square cell. No cell is lower or narrower there than a square one.

use engine::life::Lattice;

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// A distance on the board as one on the screen.
pub fn to_screen(lattice: Lattice, [x, y]: [f64; 2]) -> [f64; 2] {
    match lattice {
        Lattice::Square => [x, y],
        Lattice::Hexagonal => [(2.0 * x - y) / SQRT_3, y],
        Lattice::Triangular { .. } => [x, y * SQRT_3],
    }
}

/// The inverse of [`to_screen`].
pub fn to_board(lattice: Lattice, [x, y]: [f64; 2]) -> [f64; 2] {
    match lattice {
        Lattice::Square => [x, y],
        Lattice::Hexagonal => [(x * SQRT_3 + y) / 2.0, y],
        Lattice::Triangular { .. } => [x, y / SQRT_3],
    }
}

/// The corners of a cell on the board, clockwise, counted from its column and row. `is_odd` is the parity of x + y.
pub fn corners(lattice: Lattice, is_odd: bool) -> Vec<[f64; 2]> {
    match lattice {
        Lattice::Square => vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
        Lattice::Hexagonal => {
            let thirds = [[-1.0, -2.0], [1.0, -1.0], [2.0, 1.0], [1.0, 2.0], [-1.0, 1.0], [-2.0, -1.0]];
            thirds.map(|corner| corner.map(|thirds| 0.5 + thirds / 3.0)).into()
        }
        Lattice::Triangular { is_flipped } if is_odd != is_flipped => {
            vec![[0.5, 0.0], [1.5, 1.0], [-0.5, 1.0]]
        }
        Lattice::Triangular { .. } => vec![[-0.5, 0.0], [1.5, 0.0], [0.5, 1.0]],
    }
}

/// The cell that covers a place, as an offset from the place's column and row. `within` is from 0 to 1 on each axis.
#[inline]
pub(crate) fn covering_cell(lattice: Lattice, within: [f64; 2], is_odd: bool) -> [i32; 2] {
    let [x, y] = within.map(|at| at - 0.5);
    let side = |at: f64| if at < 0.0 { -1 } else { 1 };
    match lattice {
        Lattice::Square => [0, 0],
        Lattice::Hexagonal => {
            // Each passes 1 halfway to a neighbour.
            let (sideways, vertical) = ((2.0 * x - y).abs(), (2.0 * y - x).abs());
            if sideways.max(vertical) <= 1.0 {
                [0, 0]
            } else if sideways > vertical {
                [side(x), 0]
            } else {
                [0, side(y)]
            }
        }
        Lattice::Triangular { is_flipped } => {
            let half_width = if is_odd != is_flipped { 0.5 + y } else { 0.5 - y };
            [if x.abs() <= half_width { 0 } else { side(x) }, 0]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_is_inside_the_corners_of_the_cell_that_covers_it() {
        for lattice in [Lattice::Square, Lattice::Hexagonal, Lattice::TRIANGULAR] {
            for (at, is_odd) in (0..400).flat_map(|at| [(at, false), (at, true)]) {
                let within = [at % 20, at / 20].map(|step| (f64::from(step) + 0.4) / 20.0);
                let [right, down] = covering_cell(lattice, within, is_odd);
                let [x, y] = [within[0] - f64::from(right), within[1] - f64::from(down)];
                let corners = corners(lattice, is_odd != ((right + down) % 2 != 0));
                for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    let side = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
                    assert!(side > -1e-9, "{lattice:?} at {within:?}");
                }
            }
        }
    }

    #[test]
    fn all_sides_of_a_cell_are_equally_long_on_the_screen() {
        for lattice in [Lattice::Hexagonal, Lattice::TRIANGULAR] {
            let corners: Vec<_> =
                corners(lattice, true).into_iter().map(|at| to_screen(lattice, at)).collect();
            let length = |at: usize| {
                let (from, to) = (corners[at], corners[(at + 1) % corners.len()]);
                (to[0] - from[0]).hypot(to[1] - from[1])
            };
            assert!((1..corners.len()).all(|at| (length(at) - length(0)).abs() < 1e-9), "{lattice:?}");
        }
    }
}
