//! A new class's place among its ancestors: their order, its metaclass and its built-in base.

use super::Class;
use crate::builtins::object::OBJECT;
use crate::prelude::*;

/// Every `isinstance` and `except` may search them all, and does not pay for that.
const MAX_ANCESTORS: usize = 200;

pub(super) fn check_ancestors(count: usize) -> Res<()> {
    if count > MAX_ANCESTORS {
        return Err(unsupported!("limits", "a class may have at most {MAX_ANCESTORS} ancestors"));
    }
    Ok(())
}

impl Vm {
    pub(super) fn most_derived_metaclass(&self, mut winner: Value, bases: &[Value]) -> Res {
        if !bases.iter().all(|base| base.is_class()) {
            fail!(TypeError, "bases must be types");
        }
        for metaclass in bases.iter().map(|&base| self.type_of(base)) {
            if self.is_subclass(metaclass, winner) {
                winner = metaclass;
            } else if !self.is_subclass(winner, metaclass) {
                fail!(
                    TypeError,
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass \
                     of the metaclasses of all its bases"
                );
            }
        }
        Ok(winner)
    }

    /// Completes a new class's place in the hierarchy.
    pub fn set_bases(&mut self, id: Id<Class>, bases: Vec<Value>) -> Res<()> {
        self[id].builtin = self.common_builtin_base(&bases)?;
        let mut mro = self.linearise(&bases)?;
        check_ancestors(mro.len())?;
        mro.insert(0, id.into());
        self.grow((mro.len() + bases.len()) * size_of::<Value>())?;
        (self[id].mro, self[id].bases) = (mro, bases);
        self[id].shape = self.new_shape(id.into(), Vec::new());
        Ok(())
    }

    fn common_builtin_base(&self, bases: &[Value]) -> Res<&'static Type> {
        let mut common: &'static Type = &OBJECT;
        for &base in bases {
            match base {
                Value::Type(class) if !class.is_subclassable => {
                    fail!(TypeError, "type '{}' is not an acceptable base type", class.qualified_name)
                }
                _ if !base.is_class() => fail!(TypeError, "bases must be types"),
                _ => {}
            }
            let builtin = self.builtin_base(base);
            let are_exceptions = [builtin, common].iter().all(|class| class.derives_from(&exceptions::BaseException));
            if builtin.derives_from(common) {
                common = builtin;
            } else if !common.derives_from(builtin) && !are_exceptions {
                fail!(TypeError, "multiple bases have instance lay-out conflict");
            }
        }
        Ok(common)
    }

    /// The C3 order of the ancestors.
    fn linearise(&mut self, bases: &[Value]) -> Res<Vec<Value>> {
        if let [base] = bases {
            let mro = self.mro(*base);
            self.charge_items(mro.len())?;
            return Ok(mro);
        }
        // Each list is reversed, so that its head is at the end.
        let mut lists = Vec::new();
        let mut total = bases.len();
        for (index, &base) in bases.iter().enumerate() {
            if bases[..index].contains(&base) {
                fail!(TypeError, "duplicate base class {}", self.class_name(base));
            }
            let mro: Vec<Value> = self.mro(base).into_iter().rev().collect();
            total += mro.len();
            self.reserve(total * size_of::<Value>())?;
            self.charge_items(index + mro.len())?;
            lists.push(mro);
        }
        lists.push(bases.iter().rev().copied().collect());
        let mut order = Vec::new();
        while !lists.is_empty() {
            let mut heads: Vec<Value> = Vec::new();
            let mut next = None;
            for head in lists.iter().filter_map(|list| list.last().copied()) {
                self.charge_items(total)?;
                if !lists.iter().any(|list| list[..list.len() - 1].contains(&head)) {
                    next = Some(head);
                    break;
                } else if !heads.contains(&head) {
                    heads.push(head);
                }
            }
            let Some(next) = next else {
                let names: Vec<String> = heads.iter().map(|&head| self.class_name(head)).collect();
                fail!(
                    TypeError,
                    "Cannot create a consistent method resolution order (MRO) for bases {}",
                    names.join(", ")
                );
            };
            order.push(next);
            lists.retain_mut(|list| {
                list.pop_if(|head| *head == next);
                !list.is_empty()
            });
        }
        Ok(order)
    }
}
