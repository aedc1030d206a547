"""Compiles annotated Python modules to one Cython module, so that types are written only once.

docs/compiler.md says what such a module may contain. The passes, in order:

    unit          reads the modules, and lists what they define
    names         refuses names and imports that joining the modules would confuse
    scopes        tells locals from top-level names
    inference     gives every local and every expression a type
    checks        refuses numbers that C would treat differently
    effects       refuses expressions that C would evaluate in another order
    raising       finds the functions that cannot raise
    expressions   rewrites arithmetic, indexes and calls
    declarations  turns annotations into C types; records, structs and tables do so for classes
    extension     runs Cython
"""

import ast
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from compiler.checks import check_types
from compiler.declarations import Declarations
from compiler.effects import check_order
from compiler.errors import CompileError
from compiler.expressions import Expressions
from compiler.inference import infer_types
from compiler.names import check_names
from compiler.raising import never_raising
from compiler.records import check_records
from compiler.scopes import resolve_names
from compiler.structs import check_structs
from compiler.tables import check_tables, row_structs
from compiler.unit import Unit

__all__ = ["CompileError", "Translation", "translate", "without_collection"]

RUNTIME = Path(__file__).with_name("runtime.pxi")


@dataclass
class Translation:
    text: str
    origins: dict[int, str]  # the "file:line" that each statement of the text came from
    homes: dict[str, str]  # the module that defines each class
    records: list[str]


@contextmanager
def without_collection() -> Iterator[None]:
    """Compilers make millions of nodes and free few, so looking for cycles is a waste of time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@without_collection()
def translate(paths: list[str], root: str, checked: bool = False) -> Translation:
    """Joins these modules in this order. `root` is the folder that their package lies in."""
    unit = Unit(paths, root)
    check_names(unit)
    check_records(unit)
    check_structs(unit)
    check_tables(unit)
    unit.refusals.raise_any()
    resolve_names(unit)
    infer_types(unit)
    check_types(unit)
    check_order(unit)
    unit.refusals.raise_any()

    directives = {"language_level": 3, "infer_types": True, "auto_pickle": False}
    directives |= {"wraparound": False, "overflowcheck.fold": False}
    for check in ("boundscheck", "nonecheck", "initializedcheck", "overflowcheck"):
        directives[check] = checked
    text = "".join(f"# cython: {name}={value}\n" for name, value in directives.items())
    text += RUNTIME.read_text("utf-8") + row_structs(unit)
    origins, safe = {}, set() if checked else never_raising(unit)
    for module, tree in unit.trees.items():
        Expressions(unit, checked).visit(tree)
        Declarations(unit, module, checked, safe).visit(tree)
        part = ast.unparse(ast.fix_missing_locations(tree))
        above = text.count("\n")
        for old, new in zip(_statements(tree), _statements(ast.parse(part)), strict=True):
            if hasattr(old, "path"):
                origins[above + new.lineno] = f"{old.path}:{old.lineno}"
        text += part + "\n"
    return Translation(text, origins, unit.homes, sorted(unit.records))


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
