//! Merges two neighbouring runs, and skips ahead by doubling where one of them keeps winning.

use std::ops::Range;

use super::merge::{Less, Ticket, partition};
use crate::prelude::*;

/// Skipping pays off while it passes this many tickets at a time.
const LONG_STREAK: usize = 7;

pub struct Merger {
    /// The shorter of the two runs is set aside here.
    scratch: Vec<Ticket>,
    /// The streak after which skipping starts. It falls while skipping pays off, and lasts from merge to merge.
    patience: usize,
}

impl Default for Merger {
    fn default() -> Self {
        Self { scratch: Vec::new(), patience: LONG_STREAK }
    }
}

/// The number of tickets at the start for which `is_before` holds, in time that depends on that number.
fn gallop_up(tickets: &[Ticket], mut is_before: impl FnMut(Ticket) -> Res<bool>) -> Res<usize> {
    let (mut low, mut probe) = (0, 0);
    while probe < tickets.len() && is_before(tickets[probe])? {
        (low, probe) = (probe + 1, 2 * probe + 1);
    }
    Ok(low + partition(&tickets[low..probe.min(tickets.len())], is_before)?)
}

/// The same number, looked for from the end.
fn gallop_down(tickets: &[Ticket], mut is_before: impl FnMut(Ticket) -> Res<bool>) -> Res<usize> {
    let (mut high, mut distance) = (tickets.len(), 0);
    while distance < tickets.len() && !is_before(tickets[tickets.len() - 1 - distance])? {
        (high, distance) = (tickets.len() - 1 - distance, 2 * distance + 1);
    }
    let low = tickets.len().saturating_sub(distance);
    Ok(low + partition(&tickets[low..high], is_before)?)
}

impl Merger {
    /// Merges the runs before and after `middle`.
    pub fn merge(&mut self, tickets: &mut [Ticket], middle: usize, less: Less) -> Res<()> {
        // What is in its place already, at either end, takes no part.
        let (last_of_left, first_of_right) = (tickets[middle - 1], tickets[middle]);
        let start = gallop_up(&tickets[..middle], |ticket| Ok(!less(first_of_right, ticket)?))?;
        if start == middle {
            return Ok(());
        }
        let end = middle + gallop_down(&tickets[middle..], |ticket| less(ticket, last_of_left))?;
        if end == middle {
            return Ok(());
        }
        let is_upward = middle - start <= end - middle;
        let (aside, staying) = if is_upward { (start..middle, middle..end) } else { (middle..end, start..middle) };
        self.scratch.clear();
        self.scratch.extend_from_slice(&tickets[aside]);
        Merge { tickets, aside: &self.scratch, staying, is_upward, less }.run(&mut self.patience)
    }
}

/// One merge in progress. Upward, the left run is set aside and the least tickets are placed first. Downward is the
/// mirror image. The gap beside `staying`, on the side where the merge began, is as long as `aside`.
struct Merge<'a, 'b> {
    tickets: &'a mut [Ticket],
    aside: &'a [Ticket],
    staying: Range<usize>,
    is_upward: bool,
    less: Less<'b>,
}

impl Merge<'_, '_> {
    fn run(mut self, patience: &mut usize) -> Res<()> {
        // The trimming has shown that a staying ticket comes first, and one from aside last.
        self.place_staying(1);
        while !self.is_decided() {
            self.go_singly(*patience)?;
            if !self.is_decided() {
                self.go_skipping(patience)?;
            }
        }
        self.place_staying(self.staying.len());
        self.place_aside(self.aside.len());
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.staying.is_empty() || self.aside.len() <= 1
    }

    /// Until one run has won `patience` times in a row.
    fn go_singly(&mut self, patience: usize) -> Res<()> {
        let (mut staying_wins, mut aside_wins) = (0, 0);
        while staying_wins < patience && aside_wins < patience && !self.is_decided() {
            let (left, right) = self.heads();
            if (self.less)(right, left)? {
                self.place_staying(1);
                (staying_wins, aside_wins) = (staying_wins + 1, 0);
            } else {
                self.place_aside(1);
                (staying_wins, aside_wins) = (0, aside_wins + 1);
            }
        }
        Ok(())
    }

    /// Until neither run has a long streak.
    fn go_skipping(&mut self, patience: &mut usize) -> Res<()> {
        loop {
            let left_streak = self.skip_in_left()?;
            if self.is_decided() {
                return Ok(());
            }
            self.place_right(1);
            if self.is_decided() {
                return Ok(());
            }
            let right_streak = self.skip_in_right()?;
            if self.is_decided() {
                return Ok(());
            }
            self.place_left(1);
            if self.is_decided() {
                return Ok(());
            }
            if left_streak < LONG_STREAK && right_streak < LONG_STREAK {
                *patience += 1;
                return Ok(());
            }
            *patience = (*patience - 1).max(1);
        }
    }

    /// The next ticket of the left run, and of the right one.
    fn heads(&self) -> (Ticket, Ticket) {
        if self.is_upward {
            (self.aside[0], self.tickets[self.staying.start])
        } else {
            (self.tickets[self.staying.end - 1], self.aside[self.aside.len() - 1])
        }
    }

    /// Places the tickets of the left run that are due before the next of the right one, and counts them.
    fn skip_in_left(&mut self) -> Res<usize> {
        let (_, right) = self.heads();
        let is_before = |ticket| Ok(!(self.less)(right, ticket)?);
        let count = if self.is_upward {
            gallop_up(self.aside, is_before)?
        } else {
            self.staying.len() - gallop_down(&self.tickets[self.staying.clone()], is_before)?
        };
        self.place_left(count);
        Ok(count)
    }

    fn skip_in_right(&mut self) -> Res<usize> {
        let (left, _) = self.heads();
        let is_before = |ticket| (self.less)(ticket, left);
        let count = if self.is_upward {
            gallop_up(&self.tickets[self.staying.clone()], is_before)?
        } else {
            self.aside.len() - gallop_down(self.aside, is_before)?
        };
        self.place_right(count);
        Ok(count)
    }

    fn place_left(&mut self, count: usize) {
        if self.is_upward { self.place_aside(count) } else { self.place_staying(count) }
    }

    fn place_right(&mut self, count: usize) {
        if self.is_upward { self.place_staying(count) } else { self.place_aside(count) }
    }

    #[inline]
    fn place_staying(&mut self, count: usize) {
        let (Range { start, end }, gap) = (self.staying.clone(), self.aside.len());
        if self.is_upward {
            self.tickets.copy_within(start..start + count, start - gap);
            self.staying.start += count;
        } else {
            self.tickets.copy_within(end - count..end, end - count + gap);
            self.staying.end -= count;
        }
    }

    #[inline]
    fn place_aside(&mut self, count: usize) {
        let gap = self.aside.len();
        if self.is_upward {
            self.tickets[self.staying.start - gap..][..count].copy_from_slice(&self.aside[..count]);
            self.aside = &self.aside[count..];
        } else {
            self.tickets[self.staying.end + gap - count..][..count].copy_from_slice(&self.aside[gap - count..]);
            self.aside = &self.aside[..gap - count];
        }
    }
}
