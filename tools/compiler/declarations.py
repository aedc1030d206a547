"""Turns annotations into C types, and functions into C functions."""

import ast

from compiler.c_types import c_type, result_type
from compiler.inference import is_kernel, is_native
from compiler.kinds import BUFFERS, annotation_text, is_list, is_struct
from compiler.records import declare_record, declare_strict
from compiler.structs import struct_functions
from compiler.syntax import arguments_of, decorators, expression, statements
from compiler.unit import REPLACED, Unit

# The size, in nodes of its syntax tree, up to which a function is inlined.
SHORT = 90


class Declarations(ast.NodeTransformer):
    def __init__(self, unit: Unit, module: str, checked: bool, safe: set[ast.FunctionDef]) -> None:
        self.unit, self.module, self.checked, self.safe = unit, module, checked, safe

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        return ast.Pass() if node.module in ("__future__", *REPLACED, *self.unit.trees) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if ast.unparse(node.test) == "TYPE_CHECKING":
            return node.orelse or ast.Pass()
        return node.body if ast.unparse(node.test) == "not TYPE_CHECKING" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if isinstance(node.parent, ast.ClassDef):
            return node
        new = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        new.path = node.path
        return ast.copy_location(new, node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST | list[ast.stmt]:
        if node.name in self.unit.structs:
            return struct_functions(self.unit, node.name)
        self.generic_visit(node)
        if node.name in self.unit.records:
            declare_record(self.unit, node)
        elif node.name in self.unit.strict:
            declare_strict(self.unit, node)
        else:
            _prepend(node, f"__module__ = {self.module!r}")
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | list[ast.stmt]:
        native = is_native(self.unit, node)
        bare = is_kernel(node) and not self.checked
        self.generic_visit(node)
        _prepend(node, "\n".join(self._locals(node, bare)))
        for arg in arguments_of(node):
            typed = native and arg.annotation
            arg.annotation = self._argument_type(arg, bare) if typed else None
        result = result_type(self.unit, annotation_text(node.returns))
        if (bare and result == "object") or (node in self.safe and _gives_nothing(node)):
            result = "cython.void"
        node.returns = expression(result) if native else None
        if native:
            marks = self._marks(node, bare)
            if node in self.safe and result.startswith(("cython.", "tuple[")):
                marks.append("exceptval(check=False)")
            node.decorator_list = [expression(f"cython.{mark}") for mark in marks]
        hidden = "cython.cfunc" in decorators(node)
        if isinstance(node.parent, ast.Module) and not hidden:
            return [node, *statements(f"pb_move(globals()[{node.name!r}], {self.module!r})")]
        return node

    def _argument_type(self, arg: ast.arg, bare: bool) -> ast.expr:
        text = annotation_text(arg.annotation)
        kind = c_type(self.unit, text, bare)
        optional = kind in self.unit.fields and text.endswith(" | None")
        return expression(f"Optional[{kind}]" if optional else kind)

    def _locals(self, node: ast.FunctionDef, bare: bool) -> list[str]:
        arguments = {arg.arg for arg in arguments_of(node)}
        lines = [
            f"{name}: {c_type(self.unit, text, bare)}"
            for name, text in node.declared.items()
            if name not in arguments
        ]
        for name in node.free:
            kind = node.types[name]
            # Cython knows better which of these are already in their C form.
            if not (kind in BUFFERS or kind == "tuple" or is_list(kind) or is_struct(kind)):
                lines.append(f"{name}: {c_type(self.unit, kind)}")
        return lines

    def _marks(self, node: ast.FunctionDef, bare: bool) -> list[str]:
        if bare:
            return ["cfunc", "inline", "nogil"]
        public_method = isinstance(node.parent, ast.ClassDef) and not node.name.startswith("_")
        visible = (public_method or node.name in self.unit.wanted) and not is_kernel(node)
        marks = ["ccall" if visible else "cfunc"]
        if node.size <= SHORT:
            marks.append("inline")
        if self.unit.strict & set(node.declared.values()):
            marks.append("nonecheck(True)")
        return marks


def _gives_nothing(node: ast.FunctionDef) -> bool:
    return annotation_text(node.returns) == "None"


def _prepend(node: ast.FunctionDef | ast.ClassDef, text: str) -> None:
    first = 1 if ast.get_docstring(node) else 0
    node.body[first:first] = statements(text)
