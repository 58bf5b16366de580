//! Several scripts end as one transaction.

use interpretthis::{Interpreter, Value};
use interpretthis_workspace::Policy;

use crate::support::{Scratch, commit, lines};

#[test]
fn a_session_keeps_variables_and_changes_and_moves_between_interpreters() {
    let scratch = Scratch::new(&[("a", "one")]);
    let workspace = scratch.open(Policy::balanced());
    let mut first = workspace.session(Interpreter::default()).unwrap();
    first.execute("import os; text = open('a').read(); os.rename('a', 'b')").outcome.unwrap();
    first.execute("os.remove('b'); 1 / 0").outcome.unwrap_err();

    let mut second = scratch.open(Policy::balanced()).session(Interpreter::default()).unwrap();
    second.import_state(&first.export_state().unwrap()).unwrap();
    second.execute("open('c', 'w').write(text)").outcome.unwrap();
    let transaction = second.preview().unwrap();
    assert_eq!(lines(&transaction), ["rename a -> b", "create c"]);
    assert_eq!(transaction.diff(), second.diff());

    commit(&workspace, &transaction);
    assert_eq!(second.changes().unwrap(), []);
    assert_eq!(second.execute("open('c').read()").outcome.unwrap(), Value::from("one"));
}
