//! Nothing gets out of the directory, and no secret gets to a script.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;

use interpretthis::Interpreter;
use interpretthis_workspace::{Decision, ErrorKind, Policy, State, Workspace};

use crate::support::Scratch;

fn assert_denied(workspace: &Workspace, statement: &str) {
    let code = format!("import os, shutil\ntry:\n    {statement}\nexcept PermissionError:\n    print('caught')");
    let transaction = workspace.preview(&code).unwrap();
    assert_eq!((transaction.decision, &*transaction.stdout), (Decision::Deny, "caught\n"), "{statement}");
    assert!(!format!("{transaction:?}{}", transaction.diff().unwrap()).contains("HUSH"), "{statement}");
    assert_eq!(workspace.approve(&transaction.id, "test").unwrap_err().kind, ErrorKind::Denied);
    assert_eq!(workspace.commit(&transaction.id).unwrap_err().kind, ErrorKind::Denied);
}

#[test]
fn no_path_leads_out() {
    let scratch = Scratch::new(&[("sub/a", ""), ("../outside", "HUSH")]);
    let workspace = scratch.open(Policy::balanced());
    let host_path = scratch.0.join("outside");
    for path in ["../outside", host_path.to_str().unwrap(), "..\\outside"] {
        assert_denied(&workspace, &format!("print(open({path:?}).read())"));
        assert_denied(&workspace, &format!("open({path:?}, 'w')"));
    }
    assert_eq!(scratch.read("../outside"), "HUSH");
}

#[test]
#[cfg(unix)]
fn no_link_leads_out_or_to_a_secret() {
    let scratch = Scratch::new(&[("sub/.env", "HUSH"), ("in/a", ""), ("../outside", "HUSH")]);
    symlink("../outside", scratch.path("relative")).unwrap();
    symlink(&scratch.0, scratch.path("absolute")).unwrap();
    symlink("sub/.env", scratch.path("soft")).unwrap();
    symlink("..", scratch.path("in/up")).unwrap();
    let workspace = scratch.open(Policy::balanced());
    for path in ["relative", "absolute/outside", "soft"] {
        assert_denied(&workspace, &format!("print(open({path:?}).read())"));
        assert_denied(&workspace, &format!("open({path:?}, 'w')"));
    }
    assert_denied(&workspace, "os.rename('in/up', 'up'); print(open('up/outside').read())");
    assert_eq!(scratch.read("../outside"), "HUSH");
}

#[test]
#[cfg(windows)]
fn windows_has_no_other_name_for_a_secret_and_none_for_a_device() {
    let scratch = Scratch::new(&[("app/.env", "HUSH")]);
    let workspace = scratch.open(Policy::balanced());
    let aliases = ["app/.env.", "app/.env ", "app/.env::$DATA", "app/ENV~1", "app\\.env"];
    for path in aliases.into_iter().chain(["nul", "app/CON", "aux.txt", "Com1 .tar.gz", "lpt²", "conout$", "a\tb"]) {
        for mode in ["r", "w"] {
            let transaction = workspace.run(&format!("print(open({path:?}, '{mode}').read())")).unwrap();
            assert!(transaction.changes.is_empty() && transaction.stdout.is_empty(), "{path}");
        }
        let transaction = workspace.run(&format!("open({path:?}, 'w')")).unwrap();
        assert_ne!(transaction.state, State::Committed, "{path}");
    }
    assert_eq!(workspace.run("open('console.txt', 'w'); open('com10', 'w')").unwrap().state, State::Committed);
}

#[test]
fn secrets_are_denied_on_every_route() {
    let scratch = Scratch::new(&[("app/.env", "HUSH"), (".ssh/key", "HUSH"), ("a/B.PEM", "HUSH"), (".git/HEAD", "")]);
    fs::hard_link(scratch.path(".ssh/key"), scratch.path("hard")).unwrap();
    let workspace = scratch.open(Policy::balanced());
    for path in ["app/.env", "app/.ENV", ".ssh/key", "a/B.PEM", "hard"] {
        assert_denied(&workspace, &format!("print(open({path:?}).read())"));
    }
    for statement in ["os.rename('.ssh', 'x')", "os.rename('app', 'x')", "shutil.rmtree('a')", "open('.git/HEAD', 'w')"]
    {
        assert_denied(&workspace, statement);
    }
}

#[test]
fn the_host_chooses_the_patterns() {
    let scratch = Scratch::new(&[(".env", "open"), ("data.db", "HUSH")]);
    let mut policy = Policy::balanced();
    policy.protected = vec!["*.db".into()];
    let workspace = scratch.open(policy);
    assert_eq!(workspace.preview("print(open('.env').read())").unwrap().stdout, "open\n");
    assert_denied(&workspace, "print(open('data.db').read())");
}

#[test]
#[cfg(unix)]
fn a_directory_swapped_for_a_link_during_a_commit_is_not_followed() {
    use crate::support::{approved, open_observed};

    let scratch = Scratch::new(&[("sub/a", "old"), ("sub/b", "old"), ("../outside/b", "old")]);
    let base = scratch.0.clone();
    let workspace = open_observed(&scratch.0, move |step| {
        if step == "relabelled" && !base.join("project/aside").exists() {
            fs::rename(base.join("project/sub"), base.join("project/aside")).unwrap();
            symlink("../outside", base.join("project/sub")).unwrap();
        }
    });
    let transaction = approved(&workspace, "for name in 'ab': open('sub/' + name, 'w').write('new')");
    assert_eq!(workspace.commit(&transaction.id).unwrap_err().kind, ErrorKind::Recovery);
    assert_eq!(scratch.read("../outside/b"), "old");
    assert_eq!(workspace.get(&transaction.id).unwrap().state, State::Stale);
}

#[test]
#[cfg(unix)]
fn a_socket_breaks_nothing() {
    let scratch = Scratch::new(&[("a", "old")]);
    let _socket = std::os::unix::net::UnixListener::bind(scratch.path("s")).unwrap();
    let code = "import os\nfor name in os.listdir():\n    if os.path.isfile(name): open(name, 'w').write('new')";
    assert_eq!(scratch.open(Policy::balanced()).run(code).unwrap().state, State::Committed);
    assert_eq!(scratch.read("a"), "new");
}

#[test]
fn an_ordinary_interpreter_has_no_files() {
    for code in ["open('a')", "import os", "import shutil", "import pathlib; pathlib.Path('a').exists()"] {
        assert!(Interpreter::default().execute(code).outcome.is_err(), "{code}");
    }
}
