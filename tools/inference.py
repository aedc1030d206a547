"""Works out the types of a function's locals from the annotations around it.

Cython's own inference gives up silently on unpacked results and on list items, which leaves Python
objects in inner loops. Types here are annotation texts; ANYTHING is any other object.
"""

import ast

ANYTHING = "object"
NUMBERS = ("bool", "int", "float")
ITEMS = {"Doubles": "float", "Ints": "int", "Words": "int", "Bytes": "int"}
BUILT_INS = {"len": "int", "float": "float", "sqrt": "float", "fmod": "float"}


def plain(annotation):
    text = ast.unparse(annotation).removesuffix(" | None") if annotation else ANYTHING
    return "int" if text == "Small" else text


def widest(kinds):
    """The one type that holds them all. None stands for a type that is not known yet."""
    kinds = {kind for kind in kinds if kind}
    if len(kinds) <= 1:
        return next(iter(kinds), None)
    return "float" if kinds == {"int", "float"} else ANYTHING


def item_of(kind):
    if kind and kind.startswith("list["):
        return kind[5:-1].removesuffix(" | None")
    return kind and ITEMS.get(kind, ANYTHING)


class Inference:
    def __init__(self, trees, records, constants):
        self.globals = {name: type(value).__name__ for name, value in constants.items()}
        self.results = BUILT_INS | {record.name: record.name for record in records}
        self.members = {}
        self.known = self.globals
        for tree in trees:
            for node in tree.body:
                if isinstance(node, ast.FunctionDef):
                    self.results[node.name] = plain(node.returns)
        for record in records:
            for node in record.body:
                if isinstance(node, ast.AnnAssign):
                    self.members[record.name, node.target.id] = plain(node.annotation)
                elif isinstance(node, ast.FunctionDef):
                    self.members[record.name, node.name] = plain(node.returns)

    def locals_of(self, function, typed_arguments, owner):
        """The types of the locals that the function does not declare itself."""
        nodes = [part for statement in function.body for part in ast.walk(statement)]
        declared = {
            arg.arg: plain(arg.annotation) if typed_arguments else ANYTHING
            for arg in ast.walk(function.args)
            if isinstance(arg, ast.arg)
        }
        if owner:
            declared["self"] = owner
        for node in nodes:
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                declared[node.target.id] = plain(node.annotation)
        found = {
            node.id: None
            for node in nodes
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        found = {name: None for name in found if name not in declared}
        while True:
            before = dict(found)
            self.known = self.globals | declared | found
            for node in nodes:
                for name, kind in self.assignments(node):
                    if name in found:
                        found[name] = widest([found[name], kind])
            if found == before:
                return found

    def assignments(self, node):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                yield from self.bindings(target, node.value)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            counted = self.type_of(node.value) == "bool"
            value = ast.Constant(1) if counted else node.value
            yield node.target.id, self.type_of(ast.BinOp(node.target, node.op, value))
        elif isinstance(node, ast.For) and isinstance(node.target, ast.Name):
            counting = ast.unparse(node.iter).startswith("range(")
            yield node.target.id, "int" if counting else item_of(self.type_of(node.iter))
        elif isinstance(node, ast.For | ast.comprehension | ast.NamedExpr):
            yield from self.bindings(node.target, ast.Dict([], []))

    def bindings(self, target, value):
        if isinstance(target, ast.Name):
            yield target.id, self.type_of(value)
        elif not isinstance(target, ast.Tuple):
            return
        elif isinstance(value, ast.IfExp):
            yield from self.bindings(target, value.body)
            yield from self.bindings(target, value.orelse)
        elif isinstance(value, ast.Tuple):
            for part, item in zip(target.elts, value.elts, strict=True):
                yield from self.bindings(part, item)
        elif kind := self.type_of(value):
            parts = kind[6:-1].split(", ") if kind.startswith("tuple[") else []
            for index, part in enumerate(target.elts):
                if isinstance(part, ast.Name):
                    yield part.id, parts[index] if len(parts) == len(target.elts) else ANYTHING

    def type_of(self, node):
        match node:
            case ast.Constant(value):
                return None if value is None else type(value).__name__
            case ast.Name(name):
                return self.known.get(name, "float" if name == "inf" else ANYTHING)
            case ast.Attribute(value, name) | ast.Call(ast.Attribute(value, name)):
                holder = self.type_of(value)
                return holder and self.members.get((holder, name), ANYTHING)
            case ast.Subscript(value, index) if not isinstance(index, ast.Slice):
                return item_of(self.type_of(value))
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return "bool"
            case ast.UnaryOp(_, operand):
                return self.type_of(operand)
            case ast.BoolOp(_, parts) | ast.Call(ast.Name("abs" | "min" | "max"), parts, []):
                kind = widest(map(self.type_of, parts))
                return kind if kind in (None, *NUMBERS) else ANYTHING
            case ast.IfExp(_, body, other):
                return widest([self.type_of(body), self.type_of(other)])
            case ast.BinOp(left, operator, right):
                kind = widest([self.type_of(left), self.type_of(right)])
                if kind == "bool" and isinstance(operator, ast.BitAnd | ast.BitOr):
                    return kind
                if kind not in (None, "int", "float"):
                    return ANYTHING
                return "float" if isinstance(operator, ast.Div) else kind
            case ast.Call(ast.Name(name)):
                return self.results.get(name, ANYTHING)
        return ANYTHING
