//! The words for modes, options, numbers and errors.

use std::time::Duration;

use explore::numbers;
use game::{Mode, Rules};

/// A number and its noun, such as "1 seed" or "1,200 seeds".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", numbers::short(&number.into()), if number == 1 { "" } else { "s" })
}

/// How long ago something happened, such as "3 hours ago".
pub fn ago(age: Duration) -> String {
    let minutes = age.as_secs() / 60;
    let units = [(365 * 24 * 60, "year"), (24 * 60, "day"), (60, "hour"), (1, "minute")];
    let unit = units.into_iter().find(|&(length, _)| minutes >= length);
    unit.map_or("a moment ago".into(), |(length, name)| format!("{} ago", count(minutes / length, name)))
}

/// An error as a sentence.
pub fn sentence(error: &impl ToString) -> String {
    let text = error.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// Each way to win, with its name and what it means.
pub const RULES: [(Rules, &str, &str); 5] = [
    (Rules::Territory, "Territory", "Nine zones pay points to whoever has the most cells in them."),
    (Rules::Survival, "Survival", "The most cells in the field at the generation limit wins."),
    (Rules::Extermination, "Extermination", "The last side left wins. Nobody can harvest."),
    (Rules::Proliferation, "Proliferation", "A colour that holds more than a third of the field wins."),
    (Rules::Sandbox, "Sandbox", "Nobody wins or starves, and stasis stops the clock."),
];

pub fn rules_name(rules: Rules) -> &'static str {
    RULES.iter().find(|known| known.0 == rules).map_or("", |known| known.1)
}

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Conquest => "Classic conquest",
        Mode::Frontier => "Frontier",
        Mode::Challenge => "Challenge",
        Mode::Siege => "Siege",
        Mode::Campaign => "Campaign",
        _ => "Versus",
    }
}

/// A game on the local network, in a few words.
pub fn announcement(announcement: net::Announcement) -> String {
    let seats = count(announcement.free_seats.into(), "free seat");
    let access = if announcement.is_private { "needs its code" } else { "open to anyone" };
    format!("{}, {seats}, {access}", mode_name(announcement.mode))
}
