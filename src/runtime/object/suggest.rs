//! "Did you mean": the known name that is nearest to a misspelt one.

const MAX_CANDIDATES: usize = 750;
const MAX_LENGTH: usize = 40;

/// Changing only a letter's case costs half as much as any other edit.
const EDIT: usize = 2;

/// The nearest candidate, if no more than about a third of the two names differs.
pub fn closest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_LENGTH {
        return None;
    }
    candidates
        .take(MAX_CANDIDATES)
        .filter(|candidate| *candidate != name && candidate.len() <= MAX_LENGTH)
        .map(|candidate| (distance(name.as_bytes(), candidate.as_bytes()), candidate))
        .filter(|(distance, candidate)| *distance <= (name.len() + candidate.len() + 3) * EDIT / 6)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// The operations that [`closest`] costs.
pub fn search_cost(name: &str, candidates: usize) -> usize {
    candidates.min(MAX_CANDIDATES) * name.len().min(MAX_LENGTH) / 2
}

/// The cost of the cheapest edits that turn one into the other.
fn distance(left: &[u8], right: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=right.len()).map(|length| length * EDIT).collect();
    for a in left {
        let mut diagonal = row[0];
        row[0] += EDIT;
        for (column, b) in right.iter().enumerate() {
            let change = if a == b { 0 } else { EDIT - usize::from(a.eq_ignore_ascii_case(b)) };
            let best = (diagonal + change).min(row[column] + EDIT).min(row[column + 1] + EDIT);
            diagonal = std::mem::replace(&mut row[column + 1], best);
        }
    }
    row[right.len()]
}
