//! Files in memory, as a checkpoint holds them. The names of these fields are part of its format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};

use super::{MemoryFiles, Node, NodeId, ROOT};
use crate::eval::vm::files::{FileKind, Handles, MAX_DEPTH, MAX_NAME_BYTES};

#[derive(Serialize, Deserialize)]
struct Stored<C> {
    /// A directory comes before what is in it.
    nodes: Vec<StoredNode<C>>,
    nodes_made: usize,
    handles: Handles,
    now: i64,
}

#[derive(Serialize, Deserialize)]
struct StoredNode<C> {
    id: NodeId,
    /// Its directory and its name. The root has none, and neither has a file that was removed while it is open.
    place: Option<(NodeId, String)>,
    kind: FileKind,
    mode: u32,
    modified: i64,
    content: C,
}

pub fn save(files: &MemoryFiles) -> Result<Vec<u8>, String> {
    let stored = |id: NodeId, place| {
        let Node { kind, mode, modified, ref content, .. } = files.nodes[&id];
        StoredNode { id, place, kind, mode, modified, content: Bytes::new(content) }
    };
    let (mut nodes, mut listed) = (vec![stored(ROOT, None)], 0);
    while let Some(id) = nodes.get(listed).map(|node| node.id) {
        nodes.extend(files.nodes[&id].entries.iter().map(|(name, &child)| stored(child, Some((id, name.clone())))));
        listed += 1;
    }
    let named: hashbrown::HashSet<NodeId> = nodes.iter().map(|node| node.id).collect();
    nodes.extend(files.nodes.keys().filter(|&id| !named.contains(id)).map(|&id| stored(id, None)));
    let mut saved = Vec::with_capacity(files.content_bytes + 128 * nodes.len());
    let stored = Stored { nodes, nodes_made: files.nodes_made, handles: files.handles.clone(), now: files.now };
    ciborium::into_writer(&stored, &mut saved).map_err(|fault| fault.to_string())?;
    Ok(saved)
}

/// `None` unless the nodes make a tree that a script could have made.
pub fn load(saved: &[u8]) -> Option<MemoryFiles> {
    let Stored::<ByteBuf> { nodes, nodes_made, handles, now } = ciborium::from_reader(saved).ok()?;
    let mut files = MemoryFiles { nodes: BTreeMap::new(), nodes_made, handles, now, ..MemoryFiles::default() };
    let mut depths = BTreeMap::from([(ROOT, 0)]);
    for StoredNode { id, place, kind, mode, modified, content } in nodes {
        let references = usize::from(place.is_some() || id == ROOT);
        if let Some((parent, name)) = place {
            let depth = Some(depths.get(&parent)? + 1).filter(|&depth| depth <= MAX_DEPTH && id != ROOT)?;
            let directory = files.nodes.get_mut(&parent).filter(|parent| parent.kind == FileKind::Directory)?;
            let is_name = !matches!(&*name, "" | "." | "..") && !name.contains(['/', '\\', '\0']);
            (is_name && name.len() <= MAX_NAME_BYTES && directory.entries.insert(name, id).is_none()).then_some(())?;
            depths.insert(id, depth);
        }
        let mut content = content.into_vec();
        content.shrink_to_fit();
        files.content_bytes += content.capacity();
        let (content, entries, mode) = (Arc::new(content), BTreeMap::new(), mode & 0o7777);
        let node = Node { kind, mode, modified, content, entries, references, is_changed: false };
        (id < nodes_made && nodes_made < 1 << 62 && files.nodes.insert(id, node).is_none()).then_some(())?;
    }
    for id in files.handles.open.values() {
        files.nodes.get_mut(id).filter(|node| node.kind == FileKind::File)?.references += 1;
    }
    files.nodes.get(&ROOT).filter(|root| root.kind == FileKind::Directory)?;
    Some(files)
}
