"""Samples are compiled, without optimisation, and run beside their own source."""

import inspect
import os
import re
import shutil
import sysconfig
from importlib.util import module_from_spec, spec_from_file_location
from itertools import product
from math import inf, nan
from pathlib import Path
from runpy import run_path

import pytest
from compiler import translate
from compiler.extension import c_flags, write_c
from setuptools import Distribution, Extension

SAMPLES = Path(__file__).with_name("samples")
ARGUMENTS = {
    "int": [-100_000, -7, -3, -1, 0, 1, 2, 5, 64, 100_000],
    "float": [-inf, -270.5, -1.0, -0.0, 0.0, 1e-300, 0.1, 1.0, 2.5, 720.0, 1e300, inf, nan],
    "bool": [False, True],
}
C_COMPILER = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]

pytestmark = pytest.mark.skipif(not shutil.which(C_COMPILER), reason="needs a C compiler")


def compiled(name, folder, checked=False):
    sample = Path(shutil.copy(SAMPLES / f"{name}.py", folder))
    # A function can be called from Python only if another module names it.
    functions = re.findall(r"^def ([a-z]\w*)", sample.read_text(), re.MULTILINE)
    (folder / "caller.py").write_text(f"from {name} import {', '.join(functions)}")
    translation = translate([str(sample)], str(folder), checked)
    flags = c_flags(msvc=C_COMPILER == "cl", optimised=False)
    source = write_c(f"_{name}", translation, folder)
    extension = Extension(f"_{name}", [str(source)], extra_compile_args=flags)
    command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.ensure_finalized()
    command.run()
    spec = spec_from_file_location(f"_{name}", command.get_ext_fullpath(f"_{name}"))
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def outcome(function, *arguments):
    """As text, which tells 1 from 1.0 and True, and 0.0 from -0.0."""
    try:
        return repr(function(*arguments))
    except Exception as error:
        return type(error).__name__


# Each build has one test, so that parallel workers do not repeat it.
def test_compiled_code_gives_the_results_of_python(tmp_path):
    module, differences = compiled("faithful", tmp_path), {}
    source = run_path(str(SAMPLES / "faithful.py"), run_name="faithful")
    for name, function in source.items():
        if name.startswith("_") or not inspect.isfunction(function):
            continue
        if function.__module__ != "faithful":
            continue
        kinds = [each.annotation for each in inspect.signature(function).parameters.values()]
        cases = list(product(*(ARGUMENTS[kind] for kind in kinds)))
        expected = [outcome(function, *case) for case in cases]
        assert any(not text.endswith("Error") for text in expected), f"{name} always raises"
        for case, text in zip(cases, expected, strict=True):
            if (found := outcome(getattr(module, name), *case)) != text:
                differences.setdefault(name, f"{name}{case}: {found}, not {text}")
    assert not differences, "\n".join(differences.values())
    assert module.Point.__module__ == module.loops.__module__ == "faithful"


def test_the_checked_build_raises_on_what_the_usual_one_does_not_look_for(tmp_path):
    module = compiled("faulty", tmp_path, checked=True)
    cases = [
        (module.in_a_kernel, {1: "2.0", 2: "IndexError", -1: "IndexError"}),
        (module.in_a_list, {1: "0", 2: "IndexError", -1: "IndexError"}),
        (module.through_none, {0: "0", 1: "AttributeError"}),
        (module.small_field, {7: "7", 2**31: "OverflowError"}),
        (module.distance, {-3: "4", 1 - 2**63: "OverflowError"}),
        (module.square, {-3: "9", 2**32: "OverflowError"}),
        (module.reciprocal_root, {4.0: "0.5", 0.0: "ZeroDivisionError", -1.0: "ValueError"}),
        (module.truncated, {-2.5: "-2", nan: "ValueError", 1e30: "OverflowError"}),
    ]
    for function, expected in cases:
        assert {case: outcome(function, case) for case in expected} == expected, function
