"""Finds the functions that cannot raise, so that their callers need not look for an exception.

They are those that only do arithmetic on numbers, buffers and the fields of records.
"""

import ast

from compiler.checks import SHIFTS
from compiler.inference import callee, is_kernel, is_native
from compiler.kinds import BUFFERS, INTEGERS, NUMBERS, is_list, is_struct
from compiler.syntax import global_called, own_nodes
from compiler.unit import Unit

HARMLESS = (
    *(ast.Assign, ast.AnnAssign, ast.If, ast.While, ast.Expr, ast.Pass, ast.Break, ast.Continue),
    *(ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop),
)
BUILT_INS = {"abs", "min", "max", "float", "start_of"}


def never_raising(unit: Unit) -> set[ast.FunctionDef]:
    calls = {}
    for tree in unit.trees.values():
        for function in ast.walk(tree):
            if not (isinstance(function, ast.FunctionDef) and is_native(unit, function)):
                continue
            nodes = [] if is_kernel(function) else list(own_nodes(function))
            if all(_is_safe(unit, node) for node in nodes):
                made = (callee(unit, node) for node in nodes if isinstance(node, ast.Call))
                calls[function] = set(filter(None, made))
    while doubtful := [function for function, made in calls.items() if made - calls.keys()]:
        for function in doubtful:
            del calls[function]
    return set(calls)


def _is_safe(unit: Unit, node: ast.AST) -> bool:
    match node:
        case ast.For(_, source):
            return global_called(source) == "range"
        case ast.Return(value):
            return value is None or value.inferred != "None"
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            return _is_safe_operation(left, operator, right)
        case ast.Compare(left, operators, others):
            identity = all(isinstance(each, ast.Is | ast.IsNot) for each in operators)
            return identity or all(each.inferred in NUMBERS for each in (left, *others))
        case ast.Call():
            return _is_safe_call(unit, node)
        case ast.Subscript(holder, index):
            return holder.inferred in BUFFERS and index.inferred in INTEGERS
        case ast.Attribute(holder, name) if not _is_called(node):
            is_field = holder.inferred in unit.records and name in unit.fields[holder.inferred]
            return is_field and _is_typed(unit, node)
        case ast.Name() | ast.Attribute():
            return _is_called(node) or _is_typed(unit, node)
        case ast.Constant():
            return isinstance(node.parent, ast.Expr) or _is_typed(unit, node)
        case ast.Tuple():
            return isinstance(node.parent, ast.Assign | ast.Return)
        case ast.BoolOp() | ast.IfExp() | ast.UnaryOp():
            return node.inferred in NUMBERS
    return isinstance(node, HARMLESS)


def _is_called(node: ast.expr) -> bool:
    return isinstance(node.parent, ast.Call) and node.parent.func is node


def _is_typed(unit: Unit, node: ast.expr) -> bool:
    """Whether it has a C type, or else is only measured or told from another."""
    kind = node.inferred
    if kind in NUMBERS or kind in BUFFERS or kind in unit.records or is_struct(kind):
        return True
    if global_called(node.parent) in ("len", "prefetch"):
        return is_list(kind) or kind == "tuple"
    return isinstance(node.parent, ast.Compare)


def _is_safe_operation(left: ast.expr, operator: ast.operator, right: ast.expr) -> bool:
    if left.inferred not in NUMBERS or right.inferred not in NUMBERS:
        return False
    if isinstance(operator, SHIFTS):
        return right.constant in range(64)
    whole = left.inferred in INTEGERS and right.inferred in INTEGERS
    if whole and isinstance(operator, ast.FloorDiv | ast.Mod):
        return (right.constant or 0) > 0
    return True


def _is_safe_call(unit: Unit, node: ast.Call) -> bool:
    name = global_called(node)
    if function := callee(unit, node):
        kind = node.inferred
        typed = kind in NUMBERS or kind in unit.records or is_struct(kind)
        return typed or (ast.unparse(function.returns or node) == "None")
    if name == "int":
        return isinstance(node.parent, ast.AnnAssign) and node.inferred == "int"
    if name == "range":
        return len(node.args) < 3 or bool(node.args[2].constant)
    if name in unit.c_math:
        return node.inferred != "int"
    return name in ("len", "prefetch") or (
        name in BUILT_INS and node.inferred in (*NUMBERS, *BUFFERS)
    )
