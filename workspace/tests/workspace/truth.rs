//! What is committed is what was shown, and the policy judges that.

use interpretthis::{Interpreter, Tool, Value};
use interpretthis_workspace::{Decision, ErrorKind, Policy, State};

use crate::support::{Scratch, commit, lines};

#[test]
fn the_diff_is_that_of_the_final_state() {
    let scratch = Scratch::new(&[("a", "one\n"), ("same", "x"), ("d/e/f", "")]);
    let (workspace, before) = (scratch.open(Policy::balanced()), scratch.tree());
    let code = "import os\nopen('t', 'w'); os.remove('t'); open('same', 'w').write('x'); os.rename('d', 'g')
open('a', 'a').write('two\\n')";
    let transaction = workspace.preview(code).unwrap();
    assert_eq!(lines(&transaction), ["modify a", "rename d/ -> g/", "rename d/e/ -> g/e/", "rename d/e/f -> g/e/f"]);
    assert!(
        transaction.diff().unwrap().starts_with("diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1,2 @@\n one\n+two\n")
    );
    assert_eq!(scratch.tree(), before);

    assert_eq!(commit(&workspace, &transaction).changes, transaction.changes);
    assert_eq!((scratch.read("a"), scratch.read("g/e/f")), ("one\ntwo\n".into(), String::new()));
    commit(&workspace, &workspace.undo(&transaction.id).unwrap());
    assert_eq!(scratch.tree(), before);
}

#[test]
fn the_root_and_the_store_have_their_usual_spelling() {
    let scratch = Scratch::new(&[]);
    let workspace = scratch.open(Policy::balanced());
    for (path, name) in [(workspace.root(), "project"), (workspace.store(), "store")] {
        assert!(path.is_absolute() && path.ends_with(name) && !path.to_string_lossy().starts_with(r"\\?"), "{path:?}");
    }
}

#[test]
fn a_read_only_file_is_removed_without_a_trace() {
    let scratch = Scratch::new(&[]);
    let workspace = scratch.open(Policy::balanced());
    for code in ["open('a', 'w').close(); os.chmod('a', 0o444)", "os.rename('a', 'b')", "os.remove('b')"] {
        commit(&workspace, &workspace.preview(&format!("import os; {code}")).unwrap());
    }
    assert!(scratch.tree().is_empty());
}

#[test]
fn a_file_once_read_stays_as_read() {
    let scratch = Scratch::new(&[("a", "old")]);
    let (path, mut interpreter) = (scratch.path("a"), Interpreter::default());
    interpreter.add_tool("meddle", Tool::new(&[], move |_| Ok(std::fs::write(&path, "new").is_ok()))).unwrap();
    let workspace = scratch.open(Policy::balanced());
    let transaction = workspace.preview_with(interpreter, "open('a').read(); meddle(); open('a').read()").unwrap();
    assert_eq!(transaction.result.unwrap().outcome, Ok(Value::from("old")));
    assert_eq!(workspace.commit(&transaction.id).unwrap_err().path.as_deref(), Some("a"));
}

#[test]
fn a_script_that_fails_commits_nothing() {
    let scratch = Scratch::new(&[]);
    let workspace = scratch.open(Policy::balanced());
    let unconvertible = "class A:\n    def __repr__(self): raise ValueError\nA()";
    for ending in ["1 / 0", "while True: pass", unconvertible] {
        let transaction = workspace.run(&format!("open('a', 'w').write('x')\n{ending}")).unwrap();
        assert_eq!((transaction.state, transaction.changes.len()), (State::Failed, 0), "{ending}");
        assert_eq!(workspace.commit(&transaction.id).unwrap_err().kind, ErrorKind::Denied);
    }
    assert!(scratch.tree().is_empty());
}

#[test]
fn each_preset_judges_as_it_says() {
    use Decision::{Auto, Deny, Review};

    let scratch = Scratch::new(&[("a", "a"), ("b", "b")]);
    let cases = [
        ("open('a').read()", [Auto, Auto, Auto]),
        ("open('c', 'w')", [Auto, Review, Deny]),
        ("os.remove('a')", [Review, Review, Deny]),
        ("os.rename('a', 'c')", [Review, Review, Deny]),
        ("os.chmod('a', 0o444)", [Review, Review, Deny]),
        ("open('c', 'w').write('x' * 11)", [Review, Review, Deny]),
        ("os.remove('a'); os.remove('b')", [Deny, Deny, Deny]),
    ];
    for (index, mut policy) in [Policy::balanced(), Policy::strict(), Policy::read_only()].into_iter().enumerate() {
        (policy.review_above_bytes, policy.deny_above_deletes) = (10, 1);
        let workspace = scratch.open(policy);
        for (code, decisions) in cases {
            assert_eq!(workspace.preview(&format!("import os\n{code}")).unwrap().decision, decisions[index], "{code}");
        }
    }
}

#[test]
fn each_budget_is_kept() {
    type Field = fn(&mut Policy) -> &mut u64;

    let scratch = Scratch::new(&[("a", "12345"), ("b", ""), ("c", "")]);
    let code = "import os\nfor name in os.listdir(): open(name, 'a').write('x')";
    let budgets: [(&str, Field); 5] = [
        ("max_calls", |policy| &mut policy.max_calls),
        ("max_read_bytes", |policy| &mut policy.max_read_bytes),
        ("max_entries", |policy| &mut policy.max_entries),
        ("max_overlay_bytes", |policy| &mut policy.max_overlay_bytes),
        ("max_receipt_bytes", |policy| &mut policy.max_receipt_bytes),
    ];
    for (name, field) in budgets {
        let mut policy = Policy::balanced();
        *field(&mut policy) = 2;
        let transaction = scratch.open(policy).run(code).unwrap();
        assert_eq!(transaction.decision, Decision::Deny);
        assert!(transaction.reasons[0].contains(&format!("{name} is 2")), "{:?}", transaction.reasons);
    }
    let mut policy = Policy::balanced();
    policy.max_pending = 1;
    let workspace = scratch.open(policy);
    let first = workspace.preview(code).unwrap();
    assert_eq!(workspace.preview(code).unwrap_err().kind, ErrorKind::Pending);
    workspace.discard(&first.id).unwrap();
    assert_eq!(workspace.run(code).unwrap().state, State::Committed);
}
