//! Numbers of any size, written to be read at a glance.

use std::time::Duration;

use dashu_int::Sign;
use dashu_int::ops::UnsignedAbs;

use engine::life::{Coord, Count};

/// Every digit, in groups of three.
pub fn exact(number: &Count) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Every digit below a million million, and the first four from there on.
pub fn short(number: &Count) -> String {
    let digits = number.to_string();
    if digits.len() <= 12 {
        return exact(number);
    }
    format!("{}.{}×10{}", &digits[..1], &digits[1..4], superscript(digits.len() as u32 - 1))
}

/// As [`short`], with a sign.
pub fn coordinate(number: &Coord) -> String {
    let sign = if number.sign() == Sign::Negative { "−" } else { "" };
    format!("{sign}{}", short(&number.unsigned_abs()))
}

/// 2 to a power: in digits while those are few.
pub fn power_of_two(exponent: u32) -> String {
    if exponent <= 13 {
        exact(&(Count::ONE << exponent as usize))
    } else {
        format!("2{}", superscript(exponent))
    }
}

/// A camera's zoom as pixels to cells: `8:1` close up, `1:8` from afar.
pub fn zoom(zoom: f64) -> String {
    let ratio = zoom.abs().exp2();
    let ratio = match ratio {
        ..9.95 => format!("{}", (ratio * 10.0).round() / 10.0),
        ..10_000.0 => exact(&Count::from(ratio.round() as u32)),
        _ => format!("2{}", superscript(zoom.round() as u32)),
    };
    if zoom < 0.0 { format!("{ratio} : 1") } else { format!("1 : {ratio}") }
}

/// A share of some work, and once there is enough to go by, how long the rest would take at the same pace.
pub fn progress(share: f32, elapsed: Duration) -> String {
    let (percent, taken) = ((100.0 * share) as u32, elapsed.as_secs_f32());
    let left = match taken * (1.0 - share) / share {
        _ if taken < 3.0 || share < 0.001 => return format!("{percent}%"),
        seconds @ ..55.0 => format!("{} s", 5.0 * (seconds / 5.0).ceil().max(1.0)),
        seconds @ ..5400.0 => format!("{:.0} min", seconds / 60.0),
        seconds => format!("{:.0} h", seconds / 3600.0),
    };
    format!("{percent}%, about {left} left")
}

fn superscript(number: u32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact_while_short_and_scientific_after() {
        let written = [0, 999, 1000, 999_999_999_999, 1_234_567_890_123u64].map(|n| short(&n.into()));
        assert_eq!(written, ["0", "999", "1,000", "999,999,999,999", "1.234×10¹²"]);
        assert_eq!(short(&(Count::ONE << 4000)), "1.318×10¹²⁰⁴");
        assert_eq!(coordinate(&(-12345).into()), "−12,345");
        assert_eq!([0, 13, 100].map(power_of_two), ["1", "8,192", "2¹⁰⁰"]);
    }

    #[test]
    fn time_left_is_told_once_there_is_a_pace() {
        let told = [(0.5, 1), (0.0, 60), (0.5, 12), (0.0625, 40), (0.015625, 200)];
        assert_eq!(
            told.map(|(share, seconds)| progress(share, Duration::from_secs(seconds))),
            ["50%", "0%", "50%, about 15 s left", "6%, about 10 min left", "1%, about 4 h left"]
        );
    }

    #[test]
    fn zoom_reads_as_pixels_to_cells() {
        assert_eq!(
            [-7.0, -0.5, 0.0, 10.0, 100.0].map(zoom),
            ["128 : 1", "1.4 : 1", "1 : 1", "1 : 1,024", "1 : 2¹⁰⁰"]
        );
    }
}
