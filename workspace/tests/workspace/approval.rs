//! An approval is for one digest, and a commit happens once, on the directory that was previewed.

use std::time::Duration;

use interpretthis_workspace::{ApprovalOptions, ErrorKind, Policy, State};

use crate::support::{Scratch, approved};

#[test]
fn a_review_needs_a_live_approval_of_its_digest() {
    let scratch = Scratch::new(&[]);
    let transaction = scratch.open(Policy::strict()).preview("open('a', 'w').write('x')").unwrap();
    let (workspace, id) = (scratch.open(Policy::strict()), &transaction.id);
    assert_eq!(workspace.commit(id).unwrap_err().kind, ErrorKind::Approval);
    assert_eq!(
        workspace.approve_with(id, "ann", ApprovalOptions::default().digest("other")).unwrap_err().kind,
        ErrorKind::Approval
    );
    assert_eq!(
        workspace.approve_with(id, "ann", ApprovalOptions::default().expires_in(Duration::ZERO)).unwrap().state,
        State::Pending
    );
    assert_eq!(workspace.commit(id).unwrap_err().kind, ErrorKind::Approval);

    workspace
        .approve_with(id, "ann", ApprovalOptions::default().expires_in(Duration::MAX).digest(&transaction.digest))
        .unwrap();
    assert_eq!(workspace.pending().unwrap()[0].state, State::Approved);
    assert_eq!(workspace.commit(id).unwrap().approved_by.as_deref(), Some("ann"));
    assert_eq!(workspace.commit(id).unwrap_err().kind, ErrorKind::State);
    assert_eq!(workspace.prune(Duration::ZERO), Ok(1));
    assert_eq!(workspace.get(id).unwrap_err().kind, ErrorKind::Unknown);
}

#[test]
fn only_drift_in_what_was_read_or_written_makes_it_stale() {
    for (changed, is_stale) in [("read", true), ("written", true), ("absent", true), ("unrelated", false)] {
        let scratch = Scratch::new(&[("read", "a"), ("written", "a"), ("unrelated", "a")]);
        let workspace = scratch.open(Policy::balanced());
        let code = "import os; os.path.exists('absent'); open('written', 'w').write(open('read').read() * 2)";
        let transaction = approved(&workspace, code);
        scratch.write(changed, "b");
        let outcome = workspace.commit(&transaction.id).map(drop).map_err(|error| (error.kind, error.path));
        assert_eq!(outcome, if is_stale { Err((ErrorKind::Stale, Some(changed.into()))) } else { Ok(()) });
        assert_eq!(scratch.read("written") == "aa", !is_stale);
    }
}
