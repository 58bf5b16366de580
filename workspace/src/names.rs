//! Names and paths, and which of them are out of a script's reach.

use unicode_normalization::UnicodeNormalization;

use crate::escaping::shown;
use crate::{Error, ErrorKind};

/// Starts the name of a directory in which a commit is staged.
pub const STAGING_PREFIX: &str = ".interpretthis-";

/// HFS+ compares names without these.
fn is_ignored(letter: char) -> bool {
    matches!(letter, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}')
}

/// One spelling for all that some file system takes as the same name.
pub fn fold(name: &str) -> String {
    let mut folded = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        let letters = name.chars().filter(|&letter| !is_ignored(letter)).nfkd();
        letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
    };
    folded.truncate(folded.trim_end_matches(['.', ' ']).len());
    folded
}

/// The names with `~` are the short ones that Windows gives.
pub fn is_in_repository(path: &str) -> bool {
    let is_repository =
        |name: &str| matches!(name, ".git" | ".hg" | ".svn" | ".jj" | "git~1" | "hg~1" | "svn~1" | "jj~1");
    path.split('/').any(|name| is_repository(&fold(name)))
}

pub fn join(directory: &str, name: &str) -> String {
    if directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") }
}

/// The directory and the last name. The root is the empty path.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Compiled patterns. Each is a run of names that may stand at any depth.
#[derive(Debug, Default)]
pub struct Protection {
    patterns: Vec<Vec<String>>,
    exemptions: Vec<Vec<String>>,
}

impl Protection {
    pub fn new(patterns: &[impl AsRef<str>]) -> Result<Self, Error> {
        let mut protection = Self::default();
        for pattern in patterns.iter().map(AsRef::as_ref) {
            let (list, body) = match pattern.strip_prefix('!') {
                Some(body) => (&mut protection.exemptions, body),
                None => (&mut protection.patterns, pattern),
            };
            // These say no more than every pattern does.
            let body = body.trim_start_matches("**/").trim_end_matches("/**").trim_end_matches('/');
            let names: Vec<String> = body.split('/').map(fold).collect();
            if names.iter().any(|name| name.is_empty() || name.contains("**") || name.contains(['[', '{', '\\'])) {
                let rule = "it must be names separated by '/', in which only * and ? are wildcards";
                return Err(Error::new(ErrorKind::Usage, format!("cannot protect '{}': {rule}", shown(pattern))));
            }
            list.push(names);
        }
        Ok(protection)
    }

    /// Whether the path is protected, given that its directory is not.
    pub fn covers_last(&self, path: &str) -> bool {
        let (directory, name) = split(path);
        let name = fold(name);
        let matches = |pattern: &Vec<String>| {
            let (last, leading) = pattern.split_last().expect("a pattern has a name");
            let mut ancestors = directory.rsplit('/').filter(|name| !name.is_empty());
            is_match(last, &name)
                && leading.iter().rev().all(|part| ancestors.next().is_some_and(|name| is_match(part, &fold(name))))
        };
        name.starts_with(STAGING_PREFIX) || self.patterns.iter().any(matches) && !self.exemptions.iter().any(matches)
    }

    pub fn covers(&self, path: &str) -> bool {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        !path.is_empty() && ends.into_iter().any(|end| self.covers_last(&path[..end]))
    }
}

/// Only the latest star is ever retried, so the work is at most the product of the lengths.
fn is_match(pattern: &str, name: &str) -> bool {
    let (mut wanted, mut rest) = (pattern.chars(), name.chars());
    let mut retry = None;
    loop {
        match wanted.next() {
            Some('*') => retry = Some((wanted.clone(), rest.clone())),
            expected => match (expected, rest.next()) {
                (None, None) => return true,
                (Some(expected), Some(found)) if expected == found || expected == '?' => {}
                _ => {
                    let Some((after_star, skipped)) = &mut retry else { return false };
                    if skipped.next().is_none() {
                        return false;
                    }
                    (wanted, rest) = (after_star.clone(), skipped.clone());
                }
            },
        }
    }
}
