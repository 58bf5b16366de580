//! Files that exist only in an interpreter's memory. They follow the rules that a workspace has for paths.

mod operations;
mod stored;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    BAD_NAME, Errno, FileError, FileKind, FileResult, FileSystem, Handles, MAX_DEPTH, MAX_LINKS, MAX_NAME_BYTES,
    OUTSIDE, Opening, ScriptEnd, Settlement, Volume, from_root,
};

type NodeId = usize;

const ROOT: NodeId = 0;
/// What a node takes with its name, as an estimate.
const NODE_BYTES: usize = 512;
const HANDLE_BYTES: usize = 64;

#[derive(Clone)]
struct Node {
    kind: FileKind,
    mode: u32,
    modified: i64,
    /// The bytes of a file, or the target of a link. Copies of an interpreter share it until one writes.
    content: Arc<Vec<u8>>,
    entries: BTreeMap<String, NodeId>,
    /// Its name, if it has one, and its handles.
    references: usize,
    /// Whether this script has made, written or moved it.
    is_changed: bool,
}

#[derive(Clone)]
pub struct MemoryFiles {
    nodes: BTreeMap<NodeId, Node>,
    nodes_made: usize,
    handles: Handles,
    content_bytes: usize,
    now: i64,
    has_changed: bool,
}

/// Where a path leads. There may be nothing there, but the directory exists.
struct Spot {
    /// The directories on the way, from the root to the one that it is in. Empty for the root itself.
    way: Vec<NodeId>,
    name: String,
    node: Option<NodeId>,
}

impl Default for MemoryFiles {
    fn default() -> Self {
        let (nodes, handles) = Default::default();
        let mut files = Self { nodes, nodes_made: 0, handles, content_bytes: 0, now: 0, has_changed: false };
        files.new_node(FileKind::Directory, 0o755, Vec::new());
        files
    }
}

impl MemoryFiles {
    fn node(&mut self, id: NodeId) -> &mut Node {
        self.nodes.get_mut(&id).expect("names and handles lead to nodes")
    }

    fn kind_of(&self, node: Option<NodeId>) -> Option<FileKind> {
        node.map(|node| self.nodes[&node].kind)
    }

    fn new_node(&mut self, kind: FileKind, mode: u32, content: Vec<u8>) -> NodeId {
        let (id, entries) = (self.nodes_made, BTreeMap::new());
        self.nodes_made += 1;
        self.content_bytes += content.capacity();
        let (content, modified) = (Arc::new(content), self.now);
        self.nodes.insert(id, Node { kind, mode, modified, content, entries, references: 1, is_changed: false });
        id
    }

    /// Each change is later than the one before, though the clock is seldom read.
    fn touch(&mut self, id: NodeId) {
        self.now = self.now.saturating_add(1000);
        self.node(id).modified = self.now;
    }

    fn note_change(&mut self, id: NodeId) {
        (self.node(id).is_changed, self.has_changed) = (true, true);
    }

    pub fn forget_changes(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.nodes.values_mut().for_each(|node| node.is_changed = false);
        }
    }

    /// Gives a name to a node, or takes it away. The caller releases what had it.
    fn set_entry(&mut self, spot: &Spot, node: Option<NodeId>) {
        let directory = *spot.way.last().expect("it is not the root");
        match node {
            Some(node) => self.node(directory).entries.insert(spot.name.clone(), node),
            None => self.node(directory).entries.remove(&spot.name),
        };
        self.touch(directory);
        node.into_iter().for_each(|node| self.note_change(node));
    }

    fn create(&mut self, spot: &Spot, kind: FileKind, mode: u32, content: Vec<u8>) -> NodeId {
        let node = self.new_node(kind, mode, content);
        self.set_entry(spot, Some(node));
        self.touch(node);
        node
    }

    fn release(&mut self, id: NodeId) {
        self.node(id).references -= 1;
        if self.node(id).references == 0 {
            self.content_bytes -= self.nodes.remove(&id).map_or(0, |node| node.content.capacity());
        }
    }

    /// A trailing slash is left to the caller.
    fn resolve(&self, path: &str, follows_link: bool) -> FileResult<Spot> {
        if path.is_empty() {
            return Err(Errno::NotFound.into());
        }
        let relative = from_root(path).ok_or(FileError::Refused(OUTSIDE))?;
        let mut ahead: Vec<&str> = relative.trim_end_matches('/').rsplit('/').collect();
        let (mut way, mut at, mut links) = (Vec::new(), ("", Some(ROOT)), 0);
        while let Some(name) = ahead.pop() {
            let directory = at.1.ok_or(Errno::NotFound)?;
            if self.nodes[&directory].kind != FileKind::Directory {
                return Err(Errno::NotDirectory.into());
            }
            match name {
                "" | "." => continue,
                ".." => {
                    at = way.pop().map(|(name, node)| (name, Some(node))).ok_or(FileError::Refused(OUTSIDE))?;
                    continue;
                }
                _ if name.len() > MAX_NAME_BYTES || way.len() >= MAX_DEPTH => return Err(Errno::NameTooLong.into()),
                _ if name.contains('\\') => return Err(FileError::Refused(BAD_NAME)),
                _ => {}
            }
            let child = self.nodes[&directory].entries.get(name).copied();
            match child.map(|child| &self.nodes[&child]) {
                Some(link) if link.kind == FileKind::Symlink && (follows_link || !ahead.is_empty()) => {
                    links += 1;
                    // The second bound keeps the work of one call small, whatever the links hold.
                    if links > MAX_LINKS || links * link.content.len() > 1 << 12 {
                        return Err(Errno::Loop.into());
                    }
                    ahead.extend(str::from_utf8(&link.content).map_err(|_| Errno::NotFound)?.rsplit('/'));
                }
                _ => {
                    way.push((at.0, directory));
                    at = (name, child);
                }
            }
        }
        Ok(Spot { way: way.into_iter().map(|(_, node)| node).collect(), name: at.0.to_owned(), node: at.1 })
    }

    fn find(&self, path: &str, follows_link: bool) -> FileResult<NodeId> {
        let node = self.resolve(path, follows_link || path.ends_with('/'))?.node.ok_or(Errno::NotFound)?;
        let is_misspelt = path.ends_with('/') && self.nodes[&node].kind != FileKind::Directory;
        if is_misspelt { Err(Errno::NotDirectory.into()) } else { Ok(node) }
    }

    /// Every file whose node, or a directory above it, `is_chosen`. They are sorted by directory.
    fn files_where(&self, is_chosen: impl Fn(&Node) -> bool) -> Vec<(String, Arc<Vec<u8>>)> {
        let (mut found, mut ahead) = (Vec::new(), vec![(String::new(), ROOT, false)]);
        while let Some((path, id, is_below_chosen)) = ahead.pop() {
            let node = &self.nodes[&id];
            let is_chosen = is_below_chosen || is_chosen(node);
            let slash = if id == ROOT { "" } else { "/" };
            let entries = node.entries.iter().rev();
            ahead.extend(entries.map(|(name, &child)| (format!("{path}{slash}{name}"), child, is_chosen)));
            if is_chosen && node.kind == FileKind::File {
                found.push((path, node.content.clone()));
            }
        }
        found
    }

    /// How many bytes an open file can hold before it must grow.
    pub fn capacity(&self, handle: usize) -> Option<usize> {
        Some(self.nodes[&self.handles.node(handle).ok()?].content.capacity())
    }

    /// How many entries there are below a path, at any depth.
    pub fn count_below(&self, path: &str) -> usize {
        let (mut count, mut ahead) = (0, Vec::from_iter(self.find(path, false)));
        while let Some(id) = ahead.pop() {
            count += self.nodes[&id].entries.len();
            ahead.extend(self.nodes[&id].entries.values());
        }
        count
    }

    pub fn paths(&self) -> Vec<String> {
        self.files_where(|_| true).into_iter().map(|(path, _)| path).collect()
    }

    pub fn content(&self, path: &str) -> Option<Arc<Vec<u8>>> {
        let node = &self.nodes[&self.find(path, true).ok()?];
        (node.kind == FileKind::File).then(|| node.content.clone())
    }

    /// For the host: writes a file, or with `None` makes a directory. The directories on the way are made too.
    pub fn put(&mut self, path: &str, content: Option<&[u8]>) -> FileResult<()> {
        let relative = from_root(path).filter(|_| !path.contains('\0')).ok_or(FileError::Refused(OUTSIDE))?;
        let relative = relative.trim_start_matches('/');
        let ends = relative.match_indices('/').map(|(end, _)| end).chain(content.is_none().then_some(relative.len()));
        for directory in ends.map(|end| &relative[..end]) {
            if self.kind(directory, true) != Ok(FileKind::Directory) {
                self.make_directory(directory, 0o777)?;
            }
        }
        let Some(content) = content else { return Ok(()) };
        let opening = Opening { writes: true, creates: true, truncates: true, is_exclusive: false, mode: 0o666 };
        let handle = self.open(relative, opening)?;
        self.write(handle, 0, content).and_then(|()| self.close(handle))
    }
}

impl Volume for MemoryFiles {
    fn files(&mut self) -> &mut dyn FileSystem {
        self
    }

    fn duplicate(&self) -> Box<dyn Volume> {
        Box::new(self.clone())
    }

    fn save(&self) -> Result<Vec<u8>, String> {
        stored::save(self)
    }

    fn load(&self, saved: &[u8]) -> Result<Box<dyn Volume>, String> {
        Ok(Box::new(stored::load(saved).ok_or("its files are malformed")?))
    }

    fn bytes(&self) -> usize {
        self.content_bytes + NODE_BYTES * self.nodes.len() + HANDLE_BYTES * self.handles.open.len()
    }

    fn begin_script(&mut self, _: bool) -> Vec<String> {
        self.forget_changes();
        Vec::new()
    }

    /// Like its variables, the files of a script that fails stay as it left them.
    fn end_script(&mut self, _: ScriptEnd<'_>) -> Settlement {
        let files = if self.has_changed { self.files_where(|node| node.is_changed) } else { Vec::new() };
        self.forget_changes();
        Settlement { files, ..Settlement::default() }
    }
}
