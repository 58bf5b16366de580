//! Works out the expressions whose value is known at compile time.

use std::hash::{Hash, Hasher};

use ruff_python_ast::{self as ast, Expr, Number, Operator, UnaryOp};

use crate::eval::code::Constant;

/// How deep folding looks. It is tried at every level of an expression, so this keeps it linear.
const MAX_DEPTH: u32 = 6;

/// The value of `expr`, if it is a literal, simple arithmetic on literals, or a tuple of those.
pub fn constant(expr: &Expr) -> Option<Constant> {
    constant_within(expr, MAX_DEPTH)
}

/// A tuple of `items`, if all are constant.
pub fn tuple(items: &[Expr]) -> Option<Constant> {
    tuple_within(items, MAX_DEPTH)
}

pub fn small_int(expr: &Expr) -> Option<i32> {
    match number(expr, MAX_DEPTH)? {
        Constant::Int(value) => value.try_into().ok(),
        _ => None,
    }
}

/// The truth of a literal that is commonly written as a condition.
pub fn truth(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::BooleanLiteral(literal) => Some(literal.value),
        Expr::NoneLiteral(_) => Some(false),
        Expr::NumberLiteral(_) => small_int(expr).map(|value| value != 0),
        _ => None,
    }
}

fn constant_within(expr: &Expr, depth: u32) -> Option<Constant> {
    Some(match expr {
        Expr::NoneLiteral(_) => Constant::None,
        Expr::EllipsisLiteral(_) => Constant::Ellipsis,
        Expr::BooleanLiteral(literal) => Constant::Bool(literal.value),
        Expr::Name(name) if name.id == "__debug__" => Constant::Bool(true),
        Expr::StringLiteral(literal) => Constant::Str(literal.value.to_str().into()),
        Expr::BytesLiteral(literal) => Constant::Bytes(literal.value.bytes().collect()),
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(int) => int.as_i64().map_or_else(|| big_int(int), Constant::Int),
            Number::Float(value) => Constant::Float(*value),
            Number::Complex { imag, .. } => Constant::Imaginary(*imag),
        },
        Expr::Tuple(tuple) => tuple_within(&tuple.elts, depth.checked_sub(1)?)?,
        _ => number(expr, MAX_DEPTH)?,
    })
}

fn tuple_within(items: &[Expr], depth: u32) -> Option<Constant> {
    items.iter().map(|item| constant_within(item, depth)).collect::<Option<_>>().map(Constant::Tuple)
}

fn big_int(int: &ast::Int) -> Constant {
    let text = int.to_string().replace('_', "").to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((&text, 10));
    Constant::BigInt { digits: digits.into(), radix }
}

/// An `Int` or a `Float`. Whatever would raise or overflow is left to run time.
fn number(expr: &Expr, depth: u32) -> Option<Constant> {
    match expr {
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(int) => int.as_i64().map(Constant::Int),
            Number::Float(value) => Some(Constant::Float(*value)),
            Number::Complex { .. } => None,
        },
        Expr::UnaryOp(unary) => match (unary.op, number(&unary.operand, depth.checked_sub(1)?)?) {
            (UnaryOp::UAdd, value) => Some(value),
            (UnaryOp::USub, Constant::Int(value)) => value.checked_neg().map(Constant::Int),
            (UnaryOp::USub, Constant::Float(value)) => Some(Constant::Float(-value)),
            (UnaryOp::Invert, Constant::Int(value)) => Some(Constant::Int(!value)),
            _ => None,
        },
        Expr::BinOp(binary) => {
            let depth = depth.checked_sub(1)?;
            let right = number(&binary.right, depth)?;
            match (number(&binary.left, depth)?, right) {
                (Constant::Int(left), Constant::Int(right)) if binary.op != Operator::Div => {
                    int_arithmetic(left, binary.op, right).map(Constant::Int)
                }
                (left, right) => float_arithmetic(exact_float(&left)?, binary.op, exact_float(&right)?),
            }
        }
        _ => None,
    }
}

fn int_arithmetic(left: i64, op: Operator, right: i64) -> Option<i64> {
    match op {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        Operator::Mod if right > 0 => Some(left.rem_euclid(right)),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        Operator::LShift if (0..63).contains(&right) => left.checked_mul(1 << right),
        Operator::RShift if (0..64).contains(&right) => Some(left >> right),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        _ => None,
    }
}

fn exact_float(number: &Constant) -> Option<f64> {
    match *number {
        Constant::Float(value) => Some(value),
        Constant::Int(value) if value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => Some(value as f64),
        _ => None,
    }
}

fn float_arithmetic(left: f64, op: Operator, right: f64) -> Option<Constant> {
    let result = match op {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        Operator::Div => left / right,
        _ => return None,
    };
    result.is_finite().then_some(Constant::Float(result))
}

/// A constant that equals only those that can stand in for it: `1`, `1.0` and `True` differ, as do `0.0` and `-0.0`.
pub struct Interchangeable(pub Constant);

impl PartialEq for Interchangeable {
    fn eq(&self, other: &Self) -> bool {
        same(&self.0, &other.0)
    }
}

impl Eq for Interchangeable {}

impl Hash for Interchangeable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash(&self.0, state);
    }
}

fn same(left: &Constant, right: &Constant) -> bool {
    use Constant as C;
    match (left, right) {
        (C::None, C::None) | (C::Ellipsis, C::Ellipsis) => true,
        (C::Bool(a), C::Bool(b)) => a == b,
        (C::Int(a), C::Int(b)) => a == b,
        (C::BigInt { digits: a, radix: a_radix }, C::BigInt { digits: b, radix: b_radix }) => {
            a == b && a_radix == b_radix
        }
        (C::Float(a), C::Float(b)) | (C::Imaginary(a), C::Imaginary(b)) => a.to_bits() == b.to_bits(),
        (C::Str(a), C::Str(b)) => a == b,
        (C::Bytes(a), C::Bytes(b)) => a == b,
        (C::Tuple(a), C::Tuple(b)) | (C::FrozenSet(a), C::FrozenSet(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (C::Keywords(a), C::Keywords(b)) | (C::Keys(a), C::Keys(b)) => a == b,
        _ => false,
    }
}

fn hash<H: Hasher>(constant: &Constant, state: &mut H) {
    std::mem::discriminant(constant).hash(state);
    match constant {
        Constant::None | Constant::Ellipsis => {}
        Constant::Bool(value) => value.hash(state),
        Constant::Int(value) => value.hash(state),
        Constant::BigInt { digits, radix } => (digits, radix).hash(state),
        Constant::Float(value) | Constant::Imaginary(value) => value.to_bits().hash(state),
        Constant::Str(text) => text.hash(state),
        Constant::Bytes(bytes) => bytes.hash(state),
        Constant::Tuple(items) | Constant::FrozenSet(items) => {
            items.len().hash(state);
            items.iter().for_each(|item| hash(item, state));
        }
        Constant::Keywords(names) | Constant::Keys(names) => names.hash(state),
    }
}
