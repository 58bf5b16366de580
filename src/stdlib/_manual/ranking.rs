//! Ranks tools by how well they fit some words: BM25 over their names, descriptions and parameters.

use hashbrown::HashMap;
use rust_stemmers::{Algorithm, Stemmer};

use super::vocabulary::{FILLERS, SYNONYMS};
use crate::eval::vm::Manual;

/// Further words of a query are not read.
const MAX_TERMS: usize = 32;
/// A longer run of letters is not a word.
const MAX_WORD_BYTES: usize = 64;

// What a word counts for in each place.
const IN_NAME: f64 = 3.0;
const IN_SUMMARY: f64 = 1.5;
const IN_DETAILS: f64 = 0.5;

// What a word counts for if it is not the very one that was asked for.
const AS_SYNONYM: f64 = 0.55;
const AS_PART: f64 = 0.35;
/// A shorter word is the start of too many others.
const MIN_PART_BYTES: usize = 4;

/// BM25's constants: how soon repeats of a word stop counting, and how much a long text is marked down.
const SATURATION: f64 = 1.2;
const LENGTH_EFFECT: f64 = 0.5;

/// A word of the query.
struct Term {
    stem: String,
    synonyms: Vec<String>,
}

impl Term {
    fn likeness(&self, stem: &str) -> f64 {
        let starts = |short: &str, long: &str| short.len() >= MIN_PART_BYTES && long.starts_with(short);
        match stem == self.stem {
            true => 1.0,
            false if self.synonyms.iter().any(|synonym| synonym == stem) => AS_SYNONYM,
            false if starts(stem, &self.stem) || starts(&self.stem, stem) => AS_PART,
            false => 0.0,
        }
    }
}

/// How one tool has a term.
#[derive(Clone, Copy, Default)]
struct Presence {
    /// That of its most alike word.
    likeness: f64,
    /// The weights of the places of such words.
    weight: f64,
}

struct Candidate {
    terms: Vec<Presence>,
    words: usize,
    /// How much of its name the query accounts for, from 0 to 1.
    coverage: f64,
    is_named: bool,
}

pub struct Search {
    query: String,
    terms: Vec<Term>,
    stemmer: Stemmer,
    /// For each word that has been met, the terms that it is like, and how much.
    matches: HashMap<String, Vec<(usize, f64)>>,
    candidates: Vec<Candidate>,
}

impl Search {
    pub fn new(query: &str) -> Self {
        let query = query[..query.floor_char_boundary(MAX_TERMS * MAX_WORD_BYTES)].trim();
        let stemmer = Stemmer::create(Algorithm::English);
        let groups: Vec<Vec<String>> = SYNONYMS
            .iter()
            .map(|group| group.split(' ').map(|word| stemmer.stem(word).into_owned()).collect())
            .collect();
        let mut terms: Vec<Term> = Vec::new();
        let has_substance = words(query).any(|word| !FILLERS.contains(&&*word));
        for word in words(query).filter(|word| !has_substance || !FILLERS.contains(&&**word)).take(MAX_TERMS) {
            let stem = stemmer.stem(&word).into_owned();
            if terms.iter().all(|term| term.stem != stem) {
                let synonyms = groups.iter().filter(|group| group.contains(&stem)).flatten().cloned().collect();
                terms.push(Term { stem, synonyms });
            }
        }
        Self { query: query.to_owned(), terms, stemmer, matches: HashMap::new(), candidates: Vec::new() }
    }

    pub fn add(&mut self, name: &str, manual: &Manual) {
        let is_named = name == self.query || name.rsplit('.').next() == Some(&self.query);
        let terms = vec![Presence::default(); self.terms.len()];
        let mut candidate = Candidate { terms, words: 0, coverage: 0.0, is_named };
        let matched = self.read(&mut candidate, name, IN_NAME);
        candidate.coverage = matched / candidate.words.max(1) as f64;
        let description = manual.description.trim_start();
        let (summary, details) = description.split_at(description.find("\n\n").unwrap_or(description.len()));
        for (text, weight) in [(summary, IN_SUMMARY), (details, IN_DETAILS), (&manual.signature, IN_DETAILS)] {
            self.read(&mut candidate, text, weight);
        }
        self.candidates.push(candidate);
    }

    /// Gives the sum of how like some term each word is.
    fn read(&mut self, candidate: &mut Candidate, text: &str, weight: f64) -> f64 {
        let mut matched = 0.0;
        for word in words(text) {
            candidate.words += 1;
            let matches = self.matches.entry(word).or_insert_with_key(|word| {
                let stem = self.stemmer.stem(word);
                self.terms.iter().map(|term| term.likeness(&stem)).enumerate().filter(|&(_, it)| it > 0.0).collect()
            });
            for &(term, likeness) in matches.iter() {
                let presence = &mut candidate.terms[term];
                presence.likeness = presence.likeness.max(likeness);
                presence.weight += weight * likeness;
            }
            matched += matches.iter().map(|&(_, likeness)| likeness).fold(0.0, f64::max);
        }
        matched
    }

    /// The positions of the tools that have any of the words, or of all of them if the query is blank.
    pub fn best_first(&self) -> Vec<usize> {
        let count = self.candidates.len() as f64;
        let usual_words = self.candidates.iter().map(|it| it.words as f64).sum::<f64>() / count;
        let rarity = |term: usize| {
            let holders: f64 = self.candidates.iter().map(|it| it.terms[term].likeness.powi(2)).sum();
            libm::log(1.0 + (count - holders + 0.5) / (holders + 0.5))
        };
        let rarities: Vec<f64> = (0..self.terms.len()).map(rarity).collect();
        let score = |candidate: &Candidate| {
            let half = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * candidate.words as f64 / usual_words);
            let fit = |(it, rarity): (&Presence, &f64)| rarity * it.likeness.sqrt() * it.weight / (it.weight + half);
            let sum: f64 = candidate.terms.iter().zip(&rarities).map(fit).sum();
            if candidate.is_named { f64::INFINITY } else { sum * (1.0 + candidate.coverage / 2.0) }
        };
        let mut ranked: Vec<(usize, f64)> = self.candidates.iter().map(score).enumerate().collect();
        ranked.retain(|&(_, score)| score > 0.0 || self.query.is_empty());
        ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
        ranked.into_iter().map(|(position, _)| position).collect()
    }
}

/// In lower case. `listOpenPRs` has three, and each character of a script without spaces is one.
fn words(text: &str) -> impl Iterator<Item = String> {
    const FIRST_UNSPACED: char = '\u{2e80}';
    let mut rest = text;
    let next = move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        let ends = rest.chars().zip(rest.char_indices().skip(1)).find(|&(before, (_, letter))| {
            !letter.is_alphanumeric()
                || before.is_lowercase() && letter.is_uppercase()
                || before.max(letter) >= FIRST_UNSPACED
        });
        let word;
        (word, rest) = rest.split_at(ends.map_or(rest.len(), |(_, (end, _))| end));
        (!word.is_empty()).then_some(word)
    };
    std::iter::from_fn(next).filter(|word| word.len() <= MAX_WORD_BYTES).map(str::to_lowercase)
}
