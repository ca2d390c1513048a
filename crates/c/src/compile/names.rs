//! Places as the source would write them, such as `queue->items[i]`. They come from the tree, so macros are seen through.

use cinrs_core::ir::{Callee, Expr, ExprKind, Place, PlaceKind, Program};

pub fn name_of_place(ir: &Program, place: &Place) -> String {
    match &place.kind {
        PlaceKind::Object(id) => ir.object(*id).name.clone(),
        PlaceKind::Deref(pointer) => name_of_pointee(ir, pointer),
        PlaceKind::Index { base, index } => format!("{}[{}]", operand(ir, base), text(ir, index)),
        PlaceKind::Field { base, record, index } => {
            let field = &ir.types.record(*record).fields[*index];
            if field.anonymous { name_of_place(ir, base) } else { member_of(ir, base) + &field.name }
        }
        _ => "…".into(),
    }
}

/// What comes before the name of one of its fields.
fn member_of(ir: &Program, place: &Place) -> String {
    match &place.kind {
        PlaceKind::Deref(pointer) => operand(ir, pointer) + "->",
        PlaceKind::Field { base, record, index } if ir.types.record(*record).fields[*index].anonymous => {
            member_of(ir, base)
        }
        _ => name_of_place(ir, place) + ".",
    }
}

pub fn name_of_pointee(ir: &Program, pointer: &Expr) -> String {
    match &pointer.kind {
        ExprKind::AddrOf(place) => name_of_place(ir, place),
        ExprKind::Cast(inner) => name_of_pointee(ir, inner),
        _ => format!("*{}", operand(ir, pointer)),
    }
}

fn operand(ir: &Program, expression: &Expr) -> String {
    let text = text(ir, expression);
    if text.starts_with(['*', '&']) || (text.contains(' ') && !text.ends_with(']')) {
        format!("({text})")
    } else {
        text
    }
}

pub fn text(ir: &Program, expression: &Expr) -> String {
    match &expression.kind {
        ExprKind::Int(number) => number.to_string(),
        ExprKind::Cast(inner) => text(ir, inner),
        ExprKind::AddrOf(place) if !place.ty.is_array() => format!("&{}", name_of_place(ir, place)),
        ExprKind::Load(place) | ExprKind::AddrOf(place) | ExprKind::IncDec { place, .. } => name_of_place(ir, place),
        ExprKind::Binary { op, lhs, rhs } => format!("{} {} {}", operand(ir, lhs), op.as_str(), operand(ir, rhs)),
        ExprKind::PtrOffset { ptr, index, sub } => {
            format!("{} {} {}", text(ir, ptr), if *sub { '-' } else { '+' }, operand(ir, index))
        }
        ExprKind::Call { callee: Callee::Direct(id), .. } => format!("{}(…)", ir.function(*id).name),
        _ => "…".into(),
    }
}
