//! A scratch directory with a project and a store in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use interpretthis_workspace::{Policy, Receipt, Transaction, Workspace};

/// The permissions and the content of each entry. Only a file has content.
pub type Tree = BTreeMap<PathBuf, (fs::Permissions, Option<Vec<u8>>)>;

pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("interpretthis-test-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let scratch = Self(std::env::temp_dir().join(name));
        fs::create_dir_all(scratch.path("")).unwrap();
        files.iter().for_each(|(name, content)| scratch.write(name, content));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join("project").join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn open(&self, policy: Policy) -> Workspace {
        Workspace::open_with_store(self.path(""), policy, self.0.join("store")).unwrap()
    }

    pub fn tree(&self) -> Tree {
        let (root, mut tree) = (self.path(""), Tree::new());
        let mut directories = vec![root.clone()];
        while let Some(directory) = directories.pop() {
            for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
                let metadata = path.symlink_metadata().unwrap();
                let content = metadata.is_file().then(|| fs::read(&path).unwrap());
                tree.insert(path.strip_prefix(&root).unwrap().to_owned(), (metadata.permissions(), content));
                directories.extend(metadata.is_dir().then_some(path));
            }
        }
        tree
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub fn open_observed(scratch: &Path, observer: impl Fn(&str) + Send + Sync + 'static) -> Workspace {
    let (root, store) = (scratch.join("project"), scratch.join("store"));
    Workspace::open_observed(&root, Policy::balanced(), Some(&store), Box::new(observer)).unwrap()
}

pub fn approved(workspace: &Workspace, code: &str) -> Transaction {
    let transaction = workspace.preview(code).unwrap();
    workspace.approve(&transaction.id, "test").unwrap()
}

pub fn commit(workspace: &Workspace, transaction: &Transaction) -> Receipt {
    workspace.approve(&transaction.id, "test").unwrap();
    workspace.commit(&transaction.id).unwrap()
}

pub fn lines(transaction: &Transaction) -> Vec<String> {
    transaction.changes.iter().map(ToString::to_string).collect()
}
