//! Saves a session as a checkpoint, and loads one into it.

use super::{Session, unusable, without_panic};
use crate::error::{Error, ErrorKind};
use crate::host::replay::Pause;
use crate::prelude::*;
use crate::serialize::{self, Checkpoint, unloadable};

impl Session {
    pub fn export_state(&mut self, key: Option<&[u8]>) -> Result<Vec<u8>, Error> {
        Ok(self.export(key, false)?.bytes)
    }

    /// A checkpoint without the variables that cannot be saved. A paused run needs them all, and so fails for one.
    pub fn export_savable(&mut self, key: Option<&[u8]>) -> Result<Checkpoint, Error> {
        self.export(key, self.pause.is_none())
    }

    fn export(&mut self, key: Option<&[u8]>, may_omit: bool) -> Result<Checkpoint, Error> {
        check_signing_key(key)?;
        let journal = self.pause.as_ref().map(|pause| pause.journal.clone());
        self.visit(|vm| serialize::export_state(vm, journal, key, may_omit)).map_err(|error| match error.kind {
            ErrorKind::Exception { .. } => Error::new(ErrorKind::State { found: None }, error.message),
            _ => error,
        })
    }

    /// All or nothing.
    pub fn import_state(&mut self, state: &[u8], key: Option<&[u8]>) -> Result<(), Error> {
        check_key(key)?;
        let old = self.vm.as_ref().ok_or_else(unusable)?;
        let mut vm = Box::new(Vm::new(self.config.clone(), old.library.clone(), 0));
        vm.memory.is_stressed = old.memory.is_stressed;
        old.files.iter().for_each(|mount| vm.mount(mount.volume.duplicate()));
        let journal = without_panic(|| serialize::import_state(&mut vm, state, key))??;
        let pause = journal.map(Pause::new);
        if let Some(pause) = &pause {
            self.arguments_of(pause, |_, _| ()).map_err(|error| unloadable(&error.message))?;
        }
        (self.vm, self.pause) = (Some(vm), pause);
        Ok(())
    }
}

/// An empty key is what a missing setting looks like, and anybody can sign with it.
fn check_key(key: Option<&[u8]>) -> Result<(), Error> {
    if key.is_some_and(<[u8]>::is_empty) { Err(Error::new(ErrorKind::Usage, "the key is empty")) } else { Ok(()) }
}

/// A short key can be found by trial from one checkpoint. Those that were signed with one still load.
fn check_signing_key(key: Option<&[u8]>) -> Result<(), Error> {
    const LEAST_BYTES: usize = 16;
    check_key(key)?;
    match key.map(<[u8]>::len) {
        Some(length @ ..LEAST_BYTES) => {
            let message = format!("a key for signing needs at least {LEAST_BYTES} bytes, and this one has {length}");
            Err(Error::new(ErrorKind::Usage, message))
        }
        _ => Ok(()),
    }
}
