//! Several scripts that share variables and pending changes, and end in one transaction.

mod draft;
mod log;
mod volume;

use std::ops::{Deref, DerefMut};

pub use draft::{Draft, Purpose};
use interpretthis::Interpreter;

use crate::{Change, Error, Transaction, Workspace};

/// An interpreter whose scripts work on a workspace. Each sees the changes of those before it.
///
/// It has all the methods of [`Interpreter`]. A script that fails or is denied has its own changes taken back. A
/// checkpoint has the pending changes, and loads into any session of the same directory.
#[derive(Debug)]
pub struct Session(Interpreter);

impl Workspace {
    /// Starts a session, with the variables, tools and configuration of `interpreter`.
    pub fn session(&self, mut interpreter: Interpreter) -> Result<Session, Error> {
        self.mount(interpreter.engine(), Purpose::Session)?;
        Ok(Session(interpreter))
    }
}

impl Session {
    /// Stores the pending changes as one transaction. Once that is committed, the session goes on from the new state.
    ///
    /// A later script that changes anything withdraws it, unless it has been committed by then.
    pub fn preview(&mut self) -> Result<Transaction, Error> {
        Draft::with(self.0.engine(), Draft::preview)
    }

    /// What is pending.
    pub fn changes(&mut self) -> Result<Vec<Change>, Error> {
        Draft::with(self.0.engine(), Draft::changes)
    }

    /// What is pending, as [`Transaction::diff`] shows it.
    pub fn diff(&mut self) -> Result<String, Error> {
        Draft::with(self.0.engine(), Draft::diff)
    }

    /// Gives up the pending changes, and keeps the variables.
    pub fn discard(&mut self) -> Result<(), Error> {
        Draft::with(self.0.engine(), Draft::discard)
    }
}

impl Deref for Session {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        &self.0
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Interpreter {
        &mut self.0
    }
}
