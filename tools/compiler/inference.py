"""Works out the type of every local and every expression from the annotations around them.

Cython's own inference gives up silently on unpacked results and on list items, which leaves Python
objects in inner loops. Every expression gets `inferred`, and every function gets `types`, of its
arguments and locals; `declared`, the annotations among those; and `free`, the locals with none.
"""

import ast
from collections.abc import Iterator

from compiler.kinds import (
    ANYTHING,
    BUFFERS,
    INTEGERS,
    MIXED,
    NUMBERS,
    annotation_text,
    is_list,
    parts_of,
    widest,
)
from compiler.syntax import SCOPES, arguments_of, decorators, global_called, own_nodes
from compiler.unit import Unit

BUILT_INS = {"len": "int", "float": "float", "bool": "bool", "isinstance": "bool", "list": "list"}
BUILT_INS |= {"compare_and_swap": "bool", "padded": "int", "stack_doubles": "Doubles"}
MATH_RESULTS = {"isfinite": "bool", "floor": "int", "ceil": "int"}
CLOSURES = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef, ast.Yield, ast.YieldFrom)
BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)


def infer_types(unit: Unit) -> None:
    for tree in unit.trees.values():
        Inference(unit).scope(tree)


def is_kernel(function: ast.AST) -> bool:
    return isinstance(function, ast.FunctionDef) and decorators(function) == ["kernel"]


def is_native(unit: Unit, function: ast.FunctionDef) -> bool:
    """Whether it becomes a C function, whose arguments and result have C types."""
    args, holder = function.args, function.parent
    return is_kernel(function) or (
        (isinstance(holder, ast.Module) or getattr(holder, "name", None) in unit.records)
        and not (function.decorator_list or function.name.startswith("__"))
        and not (args.vararg or args.kwarg or args.kwonlyargs or args.defaults or args.posonlyargs)
        and not any(isinstance(node, CLOSURES) for node in own_nodes(function))
    )


def callee(unit: Unit, node: ast.Call) -> ast.FunctionDef | None:
    """The function or record's method of the unit that this calls."""
    if isinstance(node.func, ast.Attribute):
        return unit.method(node.func.value.inferred, node.func.attr)
    return unit.functions.get(global_called(node))


def result_of(operator: ast.operator, left: str | None, right: str | None) -> str | None:
    if not (left and right):
        return None
    if is_list(left) and is_list(right):
        return widest([left, right])
    if left not in NUMBERS or right not in NUMBERS:
        return ANYTHING
    if isinstance(operator, ast.Div) or "float" in (left, right):
        return "float"
    if left == right == "bool" and isinstance(operator, BITWISE):
        return "bool"
    return "int" if left in INTEGERS and right in INTEGERS else MIXED


def item_of(unit: Unit, kind: str | None) -> str | None:
    if kind in BUFFERS:
        return "float" if BUFFERS[kind] == "double" else "int"
    if kind and kind.startswith("list["):
        return unit.kind_of(kind[5:-1])
    return kind and ANYTHING


def assignments(unit: Unit, node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | str | None]]:
    """Each target that a node assigns to, with its value, or else the type of its value."""
    match node:
        case ast.Assign(targets, value):
            for target in targets:
                yield from _unpacked(unit, target, value)
        case ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value) if value:
            yield target, value
        case ast.AugAssign(target, operator, value):
            grown = is_list(target.inferred)
            kind = result_of(operator, target.inferred, value.inferred)
            yield target, target.inferred if grown else kind
        case ast.For(target, source) | ast.comprehension(target, source):
            yield from _iterated(unit, target, source)
        case ast.withitem(_, target) if target:
            yield from _unpacked(unit, target, ANYTHING)


def _unpacked(unit: Unit, target: ast.expr, value: ast.expr | str | None) -> Iterator:
    if isinstance(target, ast.Starred):
        yield target.value, ANYTHING
    elif not isinstance(target, ast.Tuple | ast.List):
        yield target, value
    elif isinstance(value, ast.IfExp):
        yield from _unpacked(unit, target, value.body)
        yield from _unpacked(unit, target, value.orelse)
    elif kind := kind_of_value(value):
        parts = value.elts if isinstance(value, ast.Tuple) else parts_of(kind)
        starred = any(isinstance(part, ast.Starred) for part in (*parts, *target.elts))
        if starred or len(parts) != len(target.elts):
            parts = [ANYTHING] * len(target.elts)
        for name, part in zip(target.elts, parts, strict=True):
            yield from _unpacked(unit, name, unit.kind_of(part) if isinstance(part, str) else part)


def _iterated(unit: Unit, target: ast.expr, source: ast.expr) -> Iterator:
    called, names = global_called(source), getattr(target, "elts", [])
    if called == "range":
        yield target, "int"
    elif called == "reversed":
        yield from _iterated(unit, target, source.args[0])
    elif called == "enumerate" and len(names) == 2 and source.args:
        yield names[0], "int"
        yield from _iterated(unit, names[1], source.args[0])
    elif called == "zip" and len(names) == len(source.args):
        for name, each in zip(names, source.args, strict=True):
            yield from _iterated(unit, name, each)
    elif isinstance(source, ast.Tuple | ast.List) and source.elts:
        for item in source.elts:
            yield from _unpacked(unit, target, item)
    else:
        yield from _unpacked(unit, target, item_of(unit, source.inferred))


def kind_of_value(value: ast.expr | str | None) -> str | None:
    return value.inferred if isinstance(value, ast.expr) else value


class Inference:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit

    def scope(self, scope: ast.AST) -> None:
        nodes = list(own_nodes(scope))
        scope.types, scope.declared = dict.fromkeys(scope.bound, ANYTHING), {}
        if isinstance(scope, ast.FunctionDef):
            self._solve(scope, nodes)
        self._label(nodes)
        for node in nodes:
            if isinstance(node, SCOPES):
                self.scope(node)

    def _label(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.expr):
                node.inferred = self._type_of(node)

    def _solve(self, function: ast.FunctionDef, nodes: list[ast.AST]) -> None:
        declared, native = function.declared, is_native(self.unit, function)
        for arg in arguments_of(function):
            declared[arg.arg] = annotation_text(arg.annotation) if native else ANYTHING
        owner = getattr(function.parent, "name", None)
        if "self" in declared and (owner in self.unit.fields or owner == "Vec"):
            declared["self"] = owner
        for node in nodes:
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                declared.setdefault(node.target.id, annotation_text(node.annotation))
        stored = {node.id for node in nodes if isinstance(node, ast.Name)} & function.bound
        stored -= {getattr(node, "name", None) for node in nodes}
        stored -= {node.asname for node in nodes if isinstance(node, ast.alias)}
        free = sorted(stored - set(declared))
        function.free, types = free, function.types
        types |= dict.fromkeys(free)
        types |= {name: self.unit.kind_of(text) for name, text in declared.items()}
        while True:
            before = dict(types)
            self._label(nodes)
            for node in nodes:
                for target, value in assignments(self.unit, node):
                    if isinstance(target, ast.Name) and target.id in free:
                        types[target.id] = widest([types[target.id], kind_of_value(value)])
            if types == before:
                unknown = [name for name in free if types[name] in (None, "None")]
                if not unknown:
                    return
                types |= dict.fromkeys(unknown, ANYTHING)

    def _type_of(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(value):
                kind = "None" if value is None else type(value).__name__
                return kind if kind in ("None", *NUMBERS) else ANYTHING
            case ast.Name(name) if node.scope:
                return node.scope.types[name]
            case ast.Name(name) if name in self.unit.constants:
                return type(self.unit.constants[name]).__name__
            case ast.Attribute(holder, name):
                return holder.inferred and self._member(holder.inferred, name)
            case ast.Subscript(holder, index):
                return holder.inferred and self._item(holder, index)
            case ast.List() | ast.ListComp():
                return "list"
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return "bool"
            case ast.UnaryOp(_, operand):
                return result_of(ast.Add(), operand.inferred, "int")
            case ast.NamedExpr(target):
                return target.inferred
            case ast.BoolOp(_, parts):
                return widest(part.inferred for part in parts)
            case ast.IfExp(_, body, other):
                return widest([body.inferred, other.inferred])
            case ast.BinOp(left, operator, right):
                return result_of(operator, left.inferred, right.inferred)
            case ast.Call():
                return self._result(node)
        return ANYTHING

    def _member(self, kind: str, name: str) -> str:
        if field := self.unit.fields.get(kind, {}).get(name):
            return self.unit.kind_of(field.annotation)
        method = self.unit.method(kind, name)
        if method and decorators(method) == ["property"]:
            return self.unit.kind_of(method.returns)
        return ANYTHING

    def _item(self, holder: ast.expr, index: ast.expr) -> str | None:
        kind = holder.inferred
        if isinstance(index, ast.Slice):
            return kind if is_list(kind) else ANYTHING
        place = index.value if isinstance(index, ast.Constant) else None
        if kind == "Vec" and place in (0, 1):
            return "float"
        if place in range(len(parts_of(kind))):
            return self.unit.kind_of(parts_of(kind)[place])
        return item_of(self.unit, kind)

    def _result(self, node: ast.Call) -> str | None:
        name, kinds = global_called(node), [arg.inferred for arg in node.args]
        if function := callee(self.unit, node):
            return self.unit.kind_of(function.returns)
        if isinstance(node.func, ast.Attribute):
            holder = node.func.value.inferred
            popped = node.func.attr == "pop" and is_list(holder)
            return item_of(self.unit, holder) if popped else holder and ANYTHING
        if name in self.unit.records:
            return name
        if name in self.unit.c_math:
            return MATH_RESULTS.get(name, "float")
        if name in ("abs", "int", "min", "max") and kinds and not node.keywords:
            if not all(kind in (None, *NUMBERS) for kind in kinds):
                return ANYTHING
            if name == "abs":
                return result_of(ast.Add(), kinds[0], "int")
            return kinds[0] and "int" if name == "int" else widest(kinds)
        return kinds[0] if name == "start_of" else BUILT_INS.get(name, ANYTHING)
