//! LifeViewer's scripts, which stand in comments between `[[` and `]]`. We keep them and do not run them.

/// The commands that change cells. The others only change how they are shown.
const CHANGING_CELLS: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// The first command in the comments with which LifeViewer would have other cells than the file gives.
pub(super) fn command_that_changes_cells(comments: &[String]) -> Option<&'static str> {
    let (mut in_script, mut in_quotes) = (false, false);
    for word in comments.iter().flat_map(|comment| comment.split_whitespace()) {
        if !in_script {
            in_script = word == "[[";
        } else if in_quotes || word.starts_with('"') {
            in_quotes ^= word.matches('"').count() % 2 == 1;
        } else if word == "]]" {
            in_script = false;
        } else if let Some(command) = CHANGING_CELLS.into_iter().find(|name| name.eq_ignore_ascii_case(word))
        {
            return Some(command);
        }
    }
    None
}
