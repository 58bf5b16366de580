//! A script's handle on a live object of the host.
//!
//! The handle holds nothing of the object. Each use of a member is a call of a tool whose name no script can spell, such
//! as `<Cart>.add`, with the handle as its first argument. So it is awaited, counted, guarded and journalled as any is.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};

use crate::eval::vm::ToolKind;
use crate::prelude::*;
use crate::runtime::heap::ToolId;

/// An estimate of what the host keeps for a handle, besides the object.
const HOST_BYTES: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Attribute,
    Method { is_async: bool },
}

/// What the host has exposed of one object. The host keeps the object for as long as anything else holds this.
pub struct Exposure {
    /// The host's key for it.
    pub id: u64,
    /// Equal for two exposures of one object.
    pub identity: usize,
    pub class_name: String,
    pub members: Vec<(String, Member)>,
    /// Whether the object's class decides its truth, which a handle therefore cannot tell.
    pub has_own_truth: bool,
}

impl Exposure {
    fn member(&self, name: &str) -> Option<Member> {
        self.members.iter().find(|(known, _)| known == name).map(|&(_, member)| member)
    }
}

#[derive(Clone)]
pub struct Handle(pub Arc<Exposure>);

impl Object for Handle {
    fn class(&self) -> &'static Type {
        &HANDLE
    }

    fn extra_bytes(&self) -> usize {
        HOST_BYTES
    }
}

type This = Ref<Handle>;

pub static HANDLE: Type = Type::new("host_object").members(&[&[
    native!(get_member, "host_object.__getattr__(self, name, /)"),
    native!(list_members, "host_object.__dir__(self)"),
    native!(repr, "host_object.__repr__(self)"),
    native!(truth, "host_object.__bool__(self)"),
    native!(equals, "host_object.__eq__(self, other, /)"),
    native!(hash, "host_object.__hash__(self)"),
]]);

fn get_member(vm: &mut Vm, this: This, name: Text) -> Res {
    let exposure = vm[this].0.clone();
    let class = &exposure.class_name;
    let Some(member) = exposure.member(&name) else {
        let names: Vec<&str> = exposure.members.iter().map(|(name, _)| name.as_str()).collect();
        let offer = if names.is_empty() {
            "it can only be passed on".to_owned()
        } else {
            format!("it has {}", names.join(", "))
        };
        let name = crate::builtins::exceptions::report::shorten(&name);
        fail!(AttributeError, "the host's '{class}' object does not expose '{name}': {offer}");
    };
    let prefix = if member == (Member::Method { is_async: true }) { "async " } else { "" };
    let tool = ToolId::new(vm.name(&format!("<{prefix}{class}>.{}", &*name)));
    match member {
        Member::Attribute => vm.call_tool_from_native(tool, Args::new(&[this.into()])),
        Member::Method { .. } => vm.new_method(Value::Tool(tool), this.into()),
    }
}

fn list_members(vm: &mut Vm, this: This) -> Res {
    let exposure = vm[this].0.clone();
    let names = exposure.members.iter().map(|(name, _)| vm.new_str(name)).collect::<Res<_>>()?;
    vm.new_list(names)
}

fn repr(vm: &mut Vm, this: This) -> Res<String> {
    Ok(format!("<{} of the host>", vm[this].0.class_name))
}

fn truth(vm: &mut Vm, this: This) -> Res<bool> {
    let exposure = &vm[this].0;
    if exposure.has_own_truth {
        fail!(TypeError, "the truth of the host's '{}' object is not exposed", exposure.class_name);
    }
    Ok(true)
}

fn equals(vm: &mut Vm, this: This, other: Value) -> Res {
    let Some(other) = vm.heap.object::<Handle>(other) else { return Ok(Value::NotImplemented) };
    Ok((vm[this].0.identity == other.0.identity).into())
}

/// It is keyed, since the identity may be an address.
fn hash(vm: &mut Vm, this: This) -> Res<i64> {
    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    Ok((KEY.hash_one(vm[this].0.identity) >> 4) as i64)
}

/// The kind of the tool of this name, if it stands for a member.
pub fn kind_of_member(tool: &str) -> Option<ToolKind> {
    let rest = tool.strip_prefix('<')?;
    Some(ToolKind::Function { is_parallel: false, is_async: rest.starts_with("async ") })
}

/// For a call of a tool that stands for a member: what is exposed, the member's name, and the member's own arguments.
///
/// A script can take a bound method apart, so the handle need not be the one that gave it.
pub fn resolve_use<'a, 'b>(vm: &Vm, tool: &'a str, args: Args<'b>) -> Res<(Arc<Exposure>, &'a str, Args<'b>)> {
    let name = tool.rsplit('.').next().unwrap_or(tool);
    if let [receiver, positional @ ..] = args.positional
        && let Some(Handle(exposure)) = vm.heap.object(*receiver)
        && exposure.member(name).is_some()
    {
        return Ok((exposure.clone(), name, Args { positional, keywords: args.keywords }));
    }
    fail!(TypeError, "{name}() needs an object of the host that exposes it")
}
