//! LifeViewer's scripts, which stand in comments between `[[` and `]]`. We keep them and do not run them.

use std::ops::Range;

/// The commands that change cells. The others only change how they are shown.
const CHANGING_CELLS: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// A word of a comment, or some text with its quotes.
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub bytes: Range<usize>,
}

/// The words of one line, whatever quotes they have.
pub(super) fn words_of_line(comment: &str, line: usize) -> impl Iterator<Item = Word<'_>> {
    comment.split_whitespace().map(move |text| {
        let start = text.as_ptr().addr() - comment.as_ptr().addr();
        Word { text, line, bytes: start..start + text.len() }
    })
}

/// The words of all scripts. Quoted text is one word, which ends with the line that it starts on at the latest.
pub(super) fn words(comments: &[String]) -> Vec<Word<'_>> {
    let mut words: Vec<Word<'_>> = Vec::new();
    let mut is_in_script = false;
    let mut is_in_quotes = false;
    for word in comments.iter().enumerate().flat_map(|(line, comment)| words_of_line(comment, line)) {
        let flips_quotes = word.text.replace("\\\"", "").matches('"').count() % 2 == 1;
        if !is_in_script {
            is_in_script = word.text == "[[";
        } else if is_in_quotes {
            is_in_quotes = !flips_quotes;
            if let Some(quoted) = words.last_mut().filter(|quoted| quoted.line == word.line) {
                quoted.bytes.end = word.bytes.end;
                quoted.text = &comments[word.line][quoted.bytes.clone()];
            }
        } else if word.text == "]]" {
            is_in_script = false;
        } else {
            is_in_quotes = word.text.starts_with('"') && flips_quotes;
            words.push(word);
        }
    }
    words
}

/// The first command in the comments with which LifeViewer would have other cells than the file gives.
pub(super) fn command_that_changes_cells(comments: &[String]) -> Option<&'static str> {
    words(comments)
        .iter()
        .find_map(|word| CHANGING_CELLS.into_iter().find(|name| name.eq_ignore_ascii_case(word.text)))
}
