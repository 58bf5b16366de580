//! The phrases that reasons and notices share. Whatever a script chose is escaped in them.

use crate::escaping::shown;

/// How much of a path a denial shows.
const DENIED_PATH_BYTES: usize = 300;
/// How much of a script's error a reason shows.
const FAILURE_BYTES: usize = 1000;

pub fn quoted(path: &str) -> String {
    format!("'{}'", shown(if path.is_empty() { "." } else { path }))
}

/// The first `most` of the items, and how many more there are.
pub fn first_few(most: usize, items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let named = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

pub fn denial(path: &str, reason: &str) -> String {
    format!("{} was refused: {reason}", quoted(&path[..path.floor_char_boundary(DENIED_PATH_BYTES)]))
}

/// A script's error, as a reason gives it.
pub fn brief(failure: &str) -> String {
    shown(&failure[..failure.floor_char_boundary(FAILURE_BYTES)]).to_string()
}
