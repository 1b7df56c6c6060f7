//! Files that we can write and that Golly cannot use as they are meant.

use super::Format;
use engine::Universe;
use engine::life::{Point, Rule};

/// Why Golly cannot use a file as it is meant, and what it could use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incompatibility {
    /// A sentence without its full stop.
    pub cause: String,
    /// `None` if no format would do.
    pub remedy: Option<Alternative>,
}

/// A form of the pattern that Golly can use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    pub format: Format,
    /// The rule to change to, if Golly lacks the pattern's own.
    pub rule: Option<Rule>,
}

/// What would keep Golly from using the universe in a format. Fuzzy rules and `.gol` files are not meant for
/// Golly, so they have no obstacle.
pub fn obstacle(format: Format, universe: &Universe) -> Option<Incompatibility> {
    let rule = universe.rule();
    if rule.is_fuzzy() || rule.births_in_empty_space() || format == Format::Gol {
        return None;
    }
    let plain = rule.clone().with_colors(false);
    let is_far = is_past_32_bits(universe);
    let is_b0 = rule.alternates();
    let is_life = plain == Rule::LIFE;
    let fault = |format: Format| match format {
        Format::Macrocell if rule.wide().is_some() => {
            Some("Golly cannot run a macrocell file under Larger than Life or HROT".to_owned())
        }
        Format::Macrocell if rule.has_table_only_in_memory() => {
            Some("Golly does not read the rule table in a macrocell file".to_owned())
        }
        Format::Macrocell => is_b0.then(|| "Golly cannot run a macrocell file under B0".to_owned()),
        _ if is_far => Some(format!("Golly misplaces the cells of {format} past 32-bit coordinates")),
        Format::Plaintext if !is_life => Some(format!("Golly runs a .cells file as Life, not {plain}")),
        _ => None,
    };
    // Golly does not read the rule of a .cells file.
    let lacks_rule = rule.has_colors() && format != Format::Plaintext;
    let cause =
        fault(format).or_else(|| lacks_rule.then(|| format!("Golly does not have the rule {rule}")))?;
    let usable = [format, Format::Rle, Format::Macrocell].into_iter().find(|&format| fault(format).is_none());
    let remedy = usable.map(|format| Alternative { format, rule: rule.has_colors().then_some(plain) });
    Some(Incompatibility { cause, remedy })
}

/// Whether a coordinate or a side of the bounding box does not fit in a signed 32-bit number.
fn is_past_32_bits(universe: &Universe) -> bool {
    let fits = |point: &Point| i32::try_from(&point.x).is_ok() && i32::try_from(&point.y).is_ok();
    universe.pattern().bounds().is_some_and(|bounds| {
        let end = bounds.end();
        !(fits(&bounds.corner) && fits(&end) && fits(&(&end - &bounds.corner)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_obstacle_comes_with_a_form_that_golly_can_use() {
        use Format::*;
        let remedy = |format, rule: Option<&str>| {
            Some(Alternative { format, rule: rule.map(|rule| rule.parse().unwrap()) })
        };
        for (rule, x, format, expected) in [
            ("Life", 2_147_483_644i64, Rle, None),
            ("Life", 2_147_483_645, Rle, Some(remedy(Macrocell, None))),
            ("Life", -2_147_483_649, Life106, Some(remedy(Macrocell, None))),
            ("B017/S1", 0, Macrocell, Some(remedy(Rle, None))),
            ("B0123478/S34678", 0, Macrocell, None),
            ("B017/S1", 1 << 40, Macrocell, Some(None)),
            ("Bosco's Rule", 0, Macrocell, Some(remedy(Rle, None))),
            ("HighLife", 0, Plaintext, Some(remedy(Rle, None))),
            ("Life:T9,9", 0, Plaintext, Some(remedy(Rle, None))),
            ("HackOfLife", 0, Macrocell, Some(remedy(Macrocell, Some("Life")))),
            ("HackOfLife", 0, Plaintext, None),
        ] {
            let text = format!("#CXRLE Pos={x},0\nx = 3, y = 1, rule = {rule}\n3o!");
            let found = obstacle(format, &crate::from_str(&text).unwrap());
            assert_eq!(found.map(|obstacle| obstacle.remedy), expected, "{rule} at {x} as {format}");
        }
    }
}
