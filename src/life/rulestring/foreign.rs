//! The families that we do not run, told apart so that the refusal can name them.

/// Why lower-case text that is no known name cannot be run, if it looks like another family's rule.
pub fn family_of(text: &str) -> Option<&'static str> {
    let numbered =
        |letter: char| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    // The letters that can start counts are followed by a count, by the other half, or by nothing.
    let rest = text.strip_prefix(['b', 's', 'g']).unwrap_or(text);
    let is_word = rest.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic) && !text.contains('/');
    if text.ends_with("super") || text.ends_with("investigator") {
        Some("Super and Investigator rules are not supported")
    } else if text.contains(',') && (numbered('r') || text.starts_with(char::is_numeric)) {
        Some("Larger than Life and other rules of a higher range are not supported")
    } else if numbered('w') {
        Some("Wolfram's one-dimensional rules are not supported")
    } else if is_word && !text.starts_with("map") {
        Some("no built-in rule has this name, and rule tables (.rule files) are not supported")
    } else {
        None
    }
}
