//! What one script may use of the directory.

use interpretthis::engine::{FileError, FileResult};

use crate::Policy;

#[derive(Clone)]
pub struct Budget {
    name: &'static str,
    complaint: &'static str,
    pub limit: u64,
    pub used: u64,
}

impl Budget {
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    pub fn check(&self, amount: u64) -> FileResult<()> {
        if amount <= self.left() {
            return Ok(());
        }
        let Self { name, complaint, limit, .. } = *self;
        Err(FileError::Limit { name, message: format!("the script {complaint}: the policy's {name} is {limit}") })
    }

    pub fn spend(&mut self, amount: u64) -> FileResult<()> {
        self.check(amount).map(|()| self.used += amount)
    }

    pub fn refund(&mut self, amount: u64) {
        self.used = self.used.saturating_sub(amount);
    }
}

#[derive(Clone)]
pub struct Budgets {
    pub calls: Budget,
    pub read: Budget,
    pub entries: Budget,
    pub overlay: Budget,
    pub streamed: Budget,
}

impl Budgets {
    pub fn new(policy: &Policy) -> Self {
        let budget = |name, complaint, limit| Budget { name, complaint, limit, used: 0 };
        Self {
            calls: budget("max_calls", "made too many file operations", policy.max_calls),
            read: budget("max_read_bytes", "read too much", policy.max_read_bytes),
            entries: budget("max_entries", "looked at too many paths", policy.max_entries),
            overlay: budget("max_overlay_bytes", "wrote too much", policy.max_overlay_bytes),
            streamed: budget("max_streamed_bytes", "changed too many large files", policy.max_streamed_bytes),
        }
    }
}
