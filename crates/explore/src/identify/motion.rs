//! Periods and velocities.

use engine::life::Point;

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    /// The generations after which it repeats.
    pub period: u64,
    /// How far it moves in a period.
    pub shift: (i64, i64),
}

impl Motion {
    /// Whether it repeats in another place.
    pub fn moves(self) -> bool {
        self.shift != (0, 0)
    }

    /// As enthusiasts write it: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6`.
    pub fn speed(self) -> String {
        let (x, y) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let (long, short) = (x.max(y), x.min(y));
        if short != 0 && short != long {
            return format!("({long},{short})c/{}", self.period);
        }
        let common = dashu_int::ops::Gcd::gcd(long, self.period);
        let (cells, time) = (long / common, self.period / common);
        let cells = if cells == 1 { String::new() } else { cells.to_string() };
        let time = if time == 1 { String::new() } else { format!("/{time}") };
        format!("{cells}c{time} {}", if short == 0 { "orthogonal" } else { "diagonal" })
    }

    /// The nearest of the eight points of the compass, if it moves. North is up.
    pub fn direction(self) -> Option<&'static str> {
        const POINTS: [&str; 8] = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];
        let eighths = (self.shift.1 as f64).atan2(self.shift.0 as f64) / std::f64::consts::FRAC_PI_4;
        self.moves().then(|| POINTS[(eighths.round() as i32).rem_euclid(8) as usize])
    }

    /// The shift as a point.
    pub fn offset(self) -> Point {
        Point::new(self.shift.0, self.shift.1)
    }

    /// One of `factor` equal parts, if the period and the shift can both be split so.
    pub(super) fn divided(self, factor: u64) -> Option<Self> {
        let numbers = [self.period, self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs()];
        let shift = (self.shift.0 / factor as i64, self.shift.1 / factor as i64);
        numbers
            .iter()
            .all(|number| number.is_multiple_of(factor))
            .then_some(Self { period: self.period / factor, shift })
    }

    pub(super) fn has_velocity_of(self, other: Self) -> bool {
        let scaled = |motion: Self, by: u64| {
            [motion.shift.0, motion.shift.1].map(|cells| i128::from(cells) * i128::from(by))
        };
        scaled(self, other.period) == scaled(other, self.period)
    }
}

/// The prime factors in rising order, each as often as it divides the number.
pub(super) fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut factor = 2;
    while number > 1 {
        if factor * factor > number {
            factor = number;
        }
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors
}
