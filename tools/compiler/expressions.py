"""Rewrites arithmetic, indexes and calls so that C gives Python's results.

The functions named pb_ are in runtime.pxi.
"""

import ast
from copy import copy

from compiler.checks import SHIFTS, SPELT_OUT, is_condition
from compiler.constants import literal
from compiler.inference import is_kernel, result_of
from compiler.kinds import ANYTHING, BUFFERS, INTEGERS, NUMBERS, is_list, parts_of
from compiler.ranges import falling_locals, may_be_negative, narrow_range
from compiler.scopes import is_comprehension_variable
from compiler.structs import compiled_operation, is_operation
from compiler.syntax import call, cast, checked_cast, expression, global_called, is_repeatable
from compiler.tables import compiled_move, is_move, row_of
from compiler.unit import Unit

WIDE = "cython.longlong"
# Functions of c_types.py that are written in C, and how many places in buffers each takes first.
PLACES = {"compare_and_swap": 1, "wait_for": 1, "gather_rows": 3, "scatter_rows": 3, "padded": 0}
FLOAT_OPERATIONS = {ast.Div: "divide", ast.FloorDiv: "floor_divide", ast.Mod: "modulo"}


class Expressions(ast.NodeTransformer):
    def __init__(self, unit: Unit, checked: bool) -> None:
        self.unit, self.checked = unit, checked
        self.falling: set[str] = set()
        self.in_kernel = False

    def visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, ast.expr):
            return super().visit(node)
        if not hasattr(node, "inferred"):  # an annotation
            return node
        new = literal(node.constant) if node.constant is not None else super().visit(node)
        if getattr(node, "slot", None) == "int" and node.inferred == ANYTHING:
            # Cython would drop the fraction of a float.
            return call("pb_index", new)
        return new

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr):
            # The original is still read when its neighbours are rewritten.
            node = copy(node)
            for name, value in ast.iter_fields(node):
                if isinstance(value, list):
                    setattr(node, name, list(value))
        return super().generic_visit(node)

    def _helper(self, name: str, *arguments: ast.expr) -> ast.Call:
        """A call of a function whose checked form raises as Python does."""
        return call(f"pb_checked_{name}" if self.checked else f"pb_{name}", *arguments)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer = self.falling, self.in_kernel
        self.falling, self.in_kernel = falling_locals(self.unit, node), is_kernel(node)
        self.generic_visit(node)
        self.falling, self.in_kernel = outer
        return node

    def visit_With(self, node: ast.With) -> ast.AST:
        if [ast.unparse(item) for item in node.items] != ["released"]:
            return self.generic_visit(node)
        outer, self.in_kernel = self.in_kernel, True
        self.generic_visit(node)
        self.in_kernel = outer
        if self.checked:
            return ast.If(ast.Constant(True), node.body, [])
        node.items[0].context_expr = expression("cython.nogil")
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        old_targets, is_int = node.targets, node.value.inferred == "int"
        node.value = self.visit(node.value)
        node.targets = [self.visit(target) for target in old_targets]
        for target in old_targets if self.checked and is_int else ():
            if room := narrow_range(self.unit, target):
                node.value = call("pb_within", node.value, literal(room.low), literal(room.high))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        target, kinds = node.target, (node.target.inferred, node.value.inferred)
        in_c = all(kind in NUMBERS for kind in kinds)
        # Cython does not check an operation in place for overflow.
        if not (in_c and (isinstance(node.op, SPELT_OUT) or self.checked)):
            return self.generic_visit(node)
        if not is_repeatable(target):
            return self.generic_visit(node)
        old = copy(target)
        old.ctx = ast.Load()
        value = ast.BinOp(old, node.op, node.value)
        value.inferred, value.constant, value.parent = result_of(node.op, *kinds), None, node
        new = ast.copy_location(ast.Assign([target], value), node)
        new.path = node.path
        return self.visit(new)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        left, right, operator = self.visit(node.left), self.visit(node.right), node.op
        if node.inferred not in NUMBERS:
            return ast.BinOp(left, operator, right)
        if node.inferred not in INTEGERS:
            name = FLOAT_OPERATIONS.get(type(operator))
            return self._helper(name, left, right) if name else ast.BinOp(left, operator, right)
        if narrow_range(self.unit, node):
            return self._signed(node, ast.BinOp(left, operator, right))
        if isinstance(operator, SHIFTS) and node.right.constant not in range(64):
            way = "left" if isinstance(operator, ast.LShift) else "right"
            return call(f"pb_shift_{way}", left, right)
        return ast.BinOp(self._widened(node.left, left), operator, right)

    def _widened(self, old: ast.expr, new: ast.expr) -> ast.expr:
        wide = isinstance(old, ast.Name | ast.BinOp) and not narrow_range(self.unit, old)
        return new if wide else cast(WIDE, new)

    def _signed(self, old: ast.expr, new: ast.expr) -> ast.expr:
        """Keeps an unsigned value from making the numbers around it unsigned too."""
        values, outer = narrow_range(self.unit, old), old.parent
        inside = isinstance(outer, ast.BinOp) and narrow_range(self.unit, outer)
        return cast(WIDE, new) if values and values.unsigned and not inside else new

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        operand = self.visit(node.operand)
        if node.inferred == "int":
            operand = self._widened(node.operand, operand)
        return ast.UnaryOp(node.op, operand)

    def _alternatives(self, node: ast.expr, parts: list[ast.expr]) -> list[ast.expr]:
        """The values that one is chosen from. Each keeps its own type, if those differ."""
        boxed = node.inferred not in NUMBERS and not is_condition(node)
        return [
            call("pb_object", self.visit(part))
            if boxed and part.inferred in NUMBERS
            else self.visit(part)
            for part in parts
        ]

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        return ast.BoolOp(node.op, self._alternatives(node, node.values))

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        return ast.IfExp(self.visit(node.test), *self._alternatives(node, [node.body, node.orelse]))

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        items = getattr(node.iter, "elts", [])
        uneven = len({item.inferred for item in items}) > 1
        self.generic_visit(node)
        if uneven:
            # Cython would make a C array of one type.
            node.iter = call("pb_object", node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        holder, kind = self.visit(node.value), node.value.inferred
        if node.attr in self.unit.fields.get(kind, ()) or self.unit.method(kind, node.attr):
            holder = self._typed(node.value, holder)
        if row := row_of(self.unit, kind, node.attr):
            holder = ast.Attribute(holder, row, ast.Load())
        return ast.Attribute(holder, node.attr, node.ctx)

    def _typed(self, old: ast.expr, new: ast.expr) -> ast.expr:
        """Tells Cython the class of a record, where it may see only an object."""
        match old:
            case ast.Name(name) if not is_comprehension_variable(name):
                return new
            case ast.Attribute(holder, name) if name in self.unit.fields[holder.inferred]:
                return new
        return checked_cast(old.inferred, new)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, new = global_called(node), self.generic_visit(node)
        if is_operation(self.unit, node):
            return compiled_operation(new)
        if is_move(self.unit, node):
            return compiled_move(new.args[0], self._typed(node.args[1], new.args[1]))
        if name == "start_of":
            first = ast.Subscript(new.args[0], ast.Constant(0))
            return new.args[0] if self.checked else call("cython.address", first)
        if name == "stack_doubles":
            return self._helper(name, *new.args)
        if name in PLACES:
            ends = range(0, 2 * PLACES[name], 2)
            places = [call("cython.address", ast.Subscript(*new.args[at : at + 2])) for at in ends]
            return call(f"pb_{name}", *places, *new.args[ends.stop :])
        if name == "prefetch":
            return self._prefetch(node.args[0].inferred, *new.args)
        if name in ("min", "max") and node.inferred not in NUMBERS:
            new.args = self._alternatives(node, node.args)
        elif name == "abs" and node.inferred == "int":
            new.args = [self._widened(node.args[0], new.args[0])]
            if self.checked:  # Cython's own check is not valid C for every argument.
                return call("pb_checked_abs", *new.args)
        elif name == "int" and node.inferred == "int":
            return self._truncated(node, new.args[0])
        elif name in self.unit.c_math and node.inferred == "int":
            exact = node.args[0].inferred in INTEGERS
            return self._truncated(node, new.args[0] if exact else call(f"pb_{name}", *new.args))
        elif name in self.unit.c_math:
            raises = name in ("sqrt", "fmod")
            return self._helper(name, *new.args) if raises else call(f"pb_{name}", *new.args)
        match new:
            case ast.Call(ast.Attribute(ast.Name("tuple"), "__new__"), [kind, ast.Tuple([x, y])]):
                plain = all(part.inferred == "float" for part in node.args[1].elts)
                reused = plain and ast.unparse(kind) == "Vec"
                return call("pb_new_vec" if reused else "pb_new_pair", kind, x, y)
            case ast.Call(ast.Attribute(ast.Name("object"), "__setattr__")):
                new.func = expression("PyObject_GenericSetAttr")
        return new

    def _prefetch(self, kind: str, items: ast.expr, index: ast.expr) -> ast.expr:
        if self.checked:
            return ast.Constant(None)
        if is_list(kind):
            return call("pb_prefetch_item", items, index)
        return call("pb_prefetch", call("cython.address", ast.Subscript(items, index)))

    def _truncated(self, node: ast.Call, number: ast.expr) -> ast.expr:
        statement = node.parent
        while isinstance(statement, ast.IfExp):
            statement = statement.parent
        trusted = self.in_kernel or isinstance(statement, ast.AnnAssign)
        if node.args[0].inferred in INTEGERS:
            return cast(WIDE, number)
        if self.checked or not trusted:
            return call("pb_truncate", number)
        match statement:
            case ast.Assign([ast.Subscript(holder)]) if holder.inferred == "Ints":
                # AVX2 converts to 32 bits and not to 64.
                return cast("cython.int", number)
        return cast(WIDE, number)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        kind, place = node.value.inferred, node.slice
        holder, index = self.visit(node.value), self.visit(place)
        reading = isinstance(node.ctx, ast.Load)
        if kind == "Vec" and node.inferred == "float" and reading:
            return call("pb_part_of", holder, index)
        if place.inferred not in INTEGERS or place.constant in range(len(parts_of(kind))):
            return ast.Subscript(holder, index, node.ctx)
        bare = self.in_kernel and isinstance(node.value, ast.Name)
        wraps = may_be_negative(place, self.falling) and not bare
        if not (kind in BUFFERS or is_list(kind)) or (wraps and not is_repeatable(node.value)):
            if reading:
                return call("pb_item", holder, index)
            return ast.Subscript(call("pb_object", holder), call("pb_object", index), node.ctx)
        if wraps:
            index = call("pb_from_end", index, call("len", holder))
        if self.checked:
            index = call("pb_not_negative", index)
        new = ast.Subscript(holder, index, node.ctx)
        return self._signed(node, new) if reading else new
