//! Singular values of a bidiagonal matrix, by Demmel and Kahan's QR iteration with and without a shift (1990).

use super::matrix::{Matrix, ROUNDOFF, Rotation, pay, scale};
use crate::prelude::*;

const SWEEPS_PER_VALUE: usize = 6;

/// An upper bidiagonal matrix. Its rotations are also applied to the columns of `left` and `right`.
pub struct Bidiagonal {
    pub d: Vec<f64>,
    pub e: Vec<f64>,
    pub left: Matrix<f64>,
    pub right: Matrix<f64>,
}

/// A block that has no negligible item above its diagonal, seen from the end at which a sweep starts.
#[derive(Clone, Copy)]
struct Block {
    first: usize,
    last: usize,
    is_downward: bool,
}

impl Block {
    fn at(self, place: usize) -> usize {
        if self.is_downward { self.first + place } else { self.last - place }
    }

    /// The index in `e` of what joins a place to the next.
    fn link(self, place: usize) -> usize {
        if self.is_downward { self.first + place } else { self.last - place - 1 }
    }

    fn links(self) -> usize {
        self.last - self.first
    }
}

/// Turns a lower bidiagonal matrix into an upper one, by rotations of its rows.
pub fn make_upper(d: &mut [f64], e: &mut [f64]) -> Vec<Rotation> {
    let links = e.len();
    let turn = |i: usize| {
        let (rotation, r) = Rotation::clearing(d[i], e[i]);
        (d[i], e[i], d[i + 1]) = (r, rotation.sin * d[i + 1], rotation.cos * d[i + 1]);
        rotation
    };
    (0..links).map(turn).collect()
}

impl Bidiagonal {
    /// Leaves the singular values in `d`, smallest first. False if it does not converge.
    pub fn diagonalize(&mut self, vm: &mut Vm) -> Res<bool> {
        let n = self.d.len();
        let tolerance = ROUNDOFF.powf(-0.125) * ROUNDOFF;
        let mut steps_left = SWEEPS_PER_VALUE * n * n;
        let threshold =
            (tolerance * (self.least_estimate() / (n as f64).sqrt())).max(steps_left as f64 * f64::MIN_POSITIVE);
        let (mut last, mut previous) = (n - 1, None::<Block>);
        while last > 0 {
            let first = (0..last).rfind(|&i| self.e[i].abs() <= threshold).map_or(0, |split| split + 1);
            pay::<f64>(vm, (last - first) * (2 * (self.left.rows + self.right.rows) + 160))?;
            if first > 0 {
                self.e[first - 1] = 0.0;
            }
            if first + 1 == last {
                self.diagonalize_pair(first);
            }
            if first + 1 >= last {
                last = first.saturating_sub(1);
                continue;
            }
            // A new block is swept from its larger end.
            let overlapping = previous.filter(|old| first <= old.last && last >= old.first);
            let is_downward = overlapping.map_or(self.d[first].abs() >= self.d[last].abs(), |old| old.is_downward);
            let block = Block { first, last, is_downward };
            let Some(least) = self.deflate(block, tolerance) else { continue };
            previous = Some(block);
            let Some(left) = steps_left.checked_sub(block.links()) else { return Ok(false) };
            steps_left = left;
            let most = self.d[first..=last].iter().chain(&self.e[first..last]).fold(0.0, |most, it| it.abs().max(most));
            // A shift is left out where it would spoil the accuracy of small values, or would change nothing.
            let corner = block.link(block.links() - 1);
            let shift = pair_values(self.d[corner], self.e[corner], self.d[corner + 1]).1;
            let ratio = shift / self.d[block.at(0)].abs();
            if n as f64 * tolerance * (least / most) <= ROUNDOFF.max(0.01 * tolerance) || ratio * ratio < ROUNDOFF {
                self.sweep_without_shift(block);
            } else {
                self.sweep(block, shift);
            }
            if self.e[corner].abs() <= threshold {
                self.e[corner] = 0.0;
            }
        }
        self.sort(vm).map(|()| true)
    }

    /// Near the smallest singular value.
    fn least_estimate(&self) -> f64 {
        let (mut least, mut running) = (self.d[0].abs(), self.d[0].abs());
        for (d, e) in self.d[1..].iter().zip(&self.e) {
            if least > 0.0 {
                running = d.abs() * (running / (running + e.abs()));
                least = least.min(running);
            }
        }
        least
    }

    /// Clears a link that is negligible beside its neighbours, or else estimates the block's smallest value.
    fn deflate(&mut self, block: Block, tolerance: f64) -> Option<f64> {
        let end = block.links();
        if self.e[block.link(end - 1)].abs() <= tolerance * self.d[block.at(end)].abs() {
            self.e[block.link(end - 1)] = 0.0;
            return None;
        }
        let mut running = self.d[block.at(0)].abs();
        let mut least = running;
        for place in 0..end {
            let link = &mut self.e[block.link(place)];
            if link.abs() <= tolerance * running {
                *link = 0.0;
                return None;
            }
            running = self.d[block.at(place + 1)].abs() * (running / (running + link.abs()));
            least = least.min(running);
        }
        Some(least)
    }

    /// Records a step's two rotations. An upward sweep is a downward one of the transpose.
    fn record(&mut self, block: Block, place: usize, of_columns: Rotation, of_rows: Rotation) {
        let (right, left) =
            if block.is_downward { (of_columns, of_rows) } else { (of_rows.inverse(), of_columns.inverse()) };
        right.turn_columns(&mut self.right, block.link(place));
        left.turn_columns(&mut self.left, block.link(place));
    }

    fn sweep_without_shift(&mut self, block: Block) {
        let (mut of_columns, mut of_rows, end) = (Rotation::NONE, Rotation::NONE, block.links());
        for place in 0..end {
            let r;
            (of_columns, r) = Rotation::clearing(self.d[block.at(place)] * of_columns.cos, self.e[block.link(place)]);
            if place > 0 {
                self.e[block.link(place - 1)] = of_rows.sin * r;
            }
            let below = self.d[block.at(place + 1)] * of_columns.sin;
            (of_rows, self.d[block.at(place)]) = Rotation::clearing(of_rows.cos * r, below);
            self.record(block, place, of_columns, of_rows);
        }
        let corner = self.d[block.at(end)] * of_columns.cos;
        (self.d[block.at(end)], self.e[block.link(end - 1)]) = (corner * of_rows.cos, corner * of_rows.sin);
    }

    fn sweep(&mut self, block: Block, shift: f64) {
        let (start, end) = (self.d[block.at(0)], block.links());
        let (mut f, mut bulge) = ((start.abs() - shift) * (start.signum() + shift / start), self.e[block.link(0)]);
        for place in 0..end {
            let (here, next, link) = (block.at(place), block.at(place + 1), block.link(place));
            let (d, e) = (&mut self.d, &mut self.e);
            let (of_columns, r) = Rotation::clearing(f, bulge);
            if place > 0 {
                e[block.link(place - 1)] = r;
            }
            (f, e[link]) = of_columns.turn(d[here], e[link]);
            (bulge, d[next]) = (of_columns.sin * d[next], of_columns.cos * d[next]);
            let of_rows;
            (of_rows, d[here]) = Rotation::clearing(f, bulge);
            (f, d[next]) = of_rows.turn(e[link], d[next]);
            if place + 1 < end {
                let following = &mut e[block.link(place + 1)];
                (bulge, *following) = (of_rows.sin * *following, of_rows.cos * *following);
            }
            self.record(block, place, of_columns, of_rows);
        }
        self.e[block.link(end - 1)] = f;
    }

    fn diagonalize_pair(&mut self, first: usize) {
        let (f, g, h) = (self.d[first], self.e[first], self.d[first + 1]);
        let ((major, minor), left, right) = pair_decomposition(f, g, h);
        (self.d[first], self.d[first + 1]) = if self.right.rows == 0 { pair_values(f, g, h) } else { (major, minor) };
        self.e[first] = 0.0;
        for (rotation, vectors) in [(left, &mut self.left), (right, &mut self.right)] {
            rotation.turn_columns_fused(vectors, first, vectors.rows);
        }
    }

    /// Makes the values positive, and sorts them. These very exchanges give equal values the order that numpy has.
    fn sort(&mut self, vm: &mut Vm) -> Res<()> {
        for (index, value) in self.d.iter_mut().enumerate() {
            if *value < 0.0 {
                scale(self.right.column_mut(index), -1.0);
            }
            *value = value.abs();
        }
        for end in (1..self.d.len()).rev() {
            pay::<f64>(vm, 4 * end + self.left.rows + self.right.rows)?;
            let least = (0..=end).fold(0, |least, index| if self.d[index] <= self.d[least] { index } else { least });
            self.exchange(least, end);
        }
        self.select(vm, f64::lt)
    }

    /// A selection sort, which takes the first of equal values.
    pub fn select(&mut self, vm: &mut Vm, comes_before: fn(&f64, &f64) -> bool) -> Res<()> {
        for start in 0..self.d.len() {
            pay::<f64>(vm, 8 * self.d.len() + self.left.rows + self.right.rows)?;
            let better =
                |best: usize, index: usize| if comes_before(&self.d[index], &self.d[best]) { index } else { best };
            self.exchange(start, (start..self.d.len()).fold(start, better));
        }
        Ok(())
    }

    fn exchange(&mut self, first: usize, second: usize) {
        self.d.swap(first, second);
        self.left.swap_columns(first, second);
        self.right.swap_columns(first, second);
    }
}

/// The larger and the smaller singular value of `[[f, g], [0, h]]`.
fn pair_values(f: f64, g: f64, h: f64) -> (f64, f64) {
    let (low, high, g) = (f.abs().min(h.abs()), f.abs().max(h.abs()), g.abs());
    if low == 0.0 {
        return (super::matrix::hypotenuse(high, g), 0.0);
    }
    let (sum, gap) = (1.0 + low / high, (high - low) / high);
    if g < high {
        let square = (g / high) * (g / high);
        let c = 2.0 / ((sum * sum + square).sqrt() + (gap * gap + square).sqrt());
        return (high / c, low * c);
    }
    let ratio = high / g;
    let c = 1.0 / ((1.0 + (sum * ratio) * (sum * ratio)).sqrt() + (1.0 + (gap * ratio) * (gap * ratio)).sqrt());
    (g / (c + c), 2.0 * (low * c * ratio))
}

/// The same with their signs, and the left and right rotations that give them.
fn pair_decomposition(f: f64, g: f64, h: f64) -> ((f64, f64), Rotation, Rotation) {
    let is_swapped = h.abs() > f.abs();
    let (big, small) = if is_swapped { (h, f) } else { (f, h) };
    let (major, minor, left, right) = if g == 0.0 {
        (big.abs(), small.abs(), Rotation::NONE, Rotation::NONE)
    } else if (big / g).abs() < ROUNDOFF {
        let minor = if small.abs() > 1.0 { big / (g / small) } else { big / g * small };
        (g.abs(), minor.abs(), Rotation { cos: 1.0, sin: small / g }, Rotation { cos: big / g, sin: 1.0 })
    } else {
        let (gap, slope) = ((big.abs() - small.abs()) / big.abs(), g / big);
        let (sum, square) = (2.0 - gap, slope * slope);
        let (s, r) = ((sum * sum + square).sqrt(), if gap == 0.0 { slope.abs() } else { (gap * gap + square).sqrt() });
        let mean = 0.5 * (s + r);
        let t = match (square == 0.0, gap == 0.0) {
            (true, true) => 2.0 * big.signum() * g.signum(),
            (true, false) => g / (big.abs() - small.abs()).copysign(big) + slope / sum,
            (false, _) => (slope / (s + sum) + slope / (r + gap)) * (1.0 + mean),
        };
        let size = (t * t + 4.0).sqrt();
        let right = Rotation { cos: 2.0 / size, sin: t / size };
        let left = Rotation { cos: (right.cos + right.sin * slope) / mean, sin: small / big * right.sin / mean };
        (big.abs() * mean, small.abs() / mean, left, right)
    };
    let mirrored = |rotation: Rotation| Rotation { cos: rotation.sin, sin: rotation.cos };
    let (left, right) = if is_swapped { (mirrored(right), mirrored(left)) } else { (left, right) };
    let sign = match (g.abs() > big.abs(), is_swapped) {
        (true, _) => right.sin.signum() * left.cos.signum() * g.signum(),
        (false, true) => right.sin.signum() * left.sin.signum() * h.signum(),
        (false, false) => right.cos.signum() * left.cos.signum() * f.signum(),
    };
    ((major * sign, minor * sign * f.signum() * h.signum()), left, right)
}
