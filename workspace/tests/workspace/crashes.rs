//! However a commit ends, the directory is wholly old or wholly new.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use interpretthis_workspace::{ErrorKind, Policy, State};

use crate::support::{Scratch, Tree, approved, open_observed};

const FILES: &[(&str, &str)] = &[("changed", "old"), ("d/gone", "old")];
const CODE: &str = "import os
open('changed', 'w').write('new'); os.remove('d/gone'); os.rmdir('d'); open('d', 'w'); os.mkdir('e', 0o550)";

const CRASHED: i32 = 42;
const REFUSED: i32 = 43;

/// The other tests run this in a process of its own, which ends at the step that they choose with no clean-up.
#[test]
#[ignore = "it is a part of the other tests"]
fn child() {
    let [Ok(scratch), Ok(id), Ok(last)] = ["SCRATCH", "TRANSACTION", "LAST_STEP"].map(env::var) else { return };
    let (last, count) = (last.parse::<usize>().unwrap(), AtomicUsize::new(0));
    let workspace = open_observed(Path::new(&scratch), move |_| {
        if count.fetch_add(1, Ordering::Relaxed) == last {
            process::exit(CRASHED);
        }
    });
    if !id.is_empty() && workspace.commit(&id).is_err() {
        process::exit(REFUSED);
    }
}

/// The words that run `child`. Under an emulator, they start with those of `INTERPRETTHIS_TEST_EMULATOR`.
fn child_command() -> Vec<OsString> {
    let emulator = env::var("INTERPRETTHIS_TEST_EMULATOR").unwrap_or_default();
    let mut words: Vec<OsString> = emulator.split_whitespace().map(OsString::from).collect();
    words.push(env::current_exe().unwrap().into());
    words.extend(["--ignored", "--exact", "crashes::child"].map(OsString::from));
    words
}

/// With an empty id, the child only recovers.
fn start(words: &[OsString], scratch: &Scratch, id: &str, last_step: usize) -> Child {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdout(Stdio::null());
    command.env("SCRATCH", &scratch.0).env("TRANSACTION", id).env("LAST_STEP", last_step.to_string()).spawn().unwrap()
}

fn status(mut child: Child) -> i32 {
    child.wait().unwrap().code().unwrap()
}

fn old_and_new() -> (Tree, Tree) {
    let scratch = Scratch::new(FILES);
    let (old, workspace) = (scratch.tree(), scratch.open(Policy::balanced()));
    workspace.commit(&approved(&workspace, CODE).id).unwrap();
    (old, scratch.tree())
}

#[test]
fn a_crash_at_any_step_and_another_during_recovery_leave_the_old_or_the_new() {
    let (old, new) = old_and_new();
    let mut states = Vec::new();
    for step in 0.. {
        let scratch = Scratch::new(FILES);
        let id = approved(&scratch.open(Policy::balanced()), CODE).id;
        if status(start(&child_command(), &scratch, &id, step)) != CRASHED {
            break;
        }
        status(start(&child_command(), &scratch, "", step % 3));
        let workspace = scratch.open(Policy::balanced());
        let state = workspace.get(&id).unwrap().state;
        if state != State::Committed {
            assert_eq!((state, scratch.tree()), (State::Approved, old.clone()), "step {step}");
            workspace.commit(&id).unwrap();
        }
        assert_eq!(scratch.tree(), new, "step {step}");
        states.push(state);
    }
    assert!(states.len() > 15 && states.contains(&State::Approved) && states.contains(&State::Committed));
}

#[test]
fn a_panic_in_a_commit_takes_it_back() {
    let scratch = Scratch::new(FILES);
    let (old, workspace) = (scratch.tree(), open_observed(&scratch.0, |step| assert_ne!(step, "applied")));
    assert_eq!(workspace.commit(&approved(&workspace, CODE).id).unwrap_err().kind, ErrorKind::Internal);
    assert_eq!(scratch.tree(), old);
}

#[test]
#[cfg(unix)]
fn a_write_that_does_not_fit_leaves_the_old() {
    let scratch = Scratch::new(FILES);
    let (old, workspace) = (scratch.tree(), scratch.open(Policy::balanced()));
    let id = approved(&workspace, &format!("{CODE}; open('large', 'w').write('x' * 900_000)")).id;
    let shell = ["sh", "-c", "trap '' XFSZ; ulimit -f 400; exec \"$@\"", "sh"].map(OsString::from);
    assert_eq!(status(start(&[shell.into(), child_command()].concat(), &scratch, &id, usize::MAX)), REFUSED);
    assert_eq!(scratch.tree(), old);
    assert_eq!(workspace.commit(&id).unwrap().changes.len(), 6);
}

#[test]
fn of_two_processes_that_commit_one_id_exactly_one_does() {
    let scratch = Scratch::new(&[("count", "")]);
    let workspace = scratch.open(Policy::balanced());
    for round in 1..=3 {
        let id = approved(&workspace, "open('count', 'a').write('x')").id;
        let mut statuses = [(); 2].map(|()| start(&child_command(), &scratch, &id, usize::MAX)).map(status);
        statuses.sort_unstable();
        assert_eq!((statuses, scratch.read("count").len()), ([0, REFUSED], round));
    }
}
