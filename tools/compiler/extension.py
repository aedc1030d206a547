"""Runs Cython on a translation, and gives the C file and the flags to compile it with."""

import io
import re
import zlib
from contextlib import redirect_stderr
from pathlib import Path

from compiler import CompileError, Translation, without_collection

# No fused multiply-add and no fast-math: the bits must match CPython's on every machine.
GCC_FLAGS = ["-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
GCC_FLAGS += ["-Wno-uninitialized", "-Wno-unused-function", "-Wno-pass-failed"]

PRELUDE = """\
#if defined(_MSC_VER)  /* Before 2022, /fp:precise allows fused multiply-add. */
#pragma fp_contract(off)
#endif
/* Optimising what runs once would take a tenth of the build. */
#if defined(__wasm__) || !defined(__GNUC__)
#define PB_ONCE
#elif defined(__clang__)
#define PB_ONCE __attribute__((optnone, noinline))
#else
#define PB_ONCE __attribute__((optimize("O0")))
#endif
#if defined(__GNUC__)
#define PB_SELDOM __attribute__((cold))
#else
#define PB_SELDOM
#endif
#define PB_TYPE_TEST(item, kind) (Py_TYPE(item) == (kind) || __Pyx_TypeTest(item, kind))
/* The rounds of the next loop do not depend on each other. */
#if defined(__clang__)
#define PB_LANES _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)  /* It would unroll a short one whole, and then not vectorise it. */
#define PB_LANES _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#else
#define PB_LANES __pragma(loop(ivdep))
#endif
"""
RUN_ONCE = r"__pyx_pymod_exec_\w+|__Pyx_CreateCodeObjects|__Pyx_InitCachedConstants"


def c_flags(msvc: bool, optimised: bool) -> list[str]:
    if msvc:
        return ["/fp:precise", "/DKERNEL=__forceinline", "/O2" if optimised else "/Od"]
    if optimised:
        return [*GCC_FLAGS, "-O3", "-DKERNEL=inline __attribute__((always_inline))"]
    return [*GCC_FLAGS, "-O0", "-DKERNEL=inline"]


def write_c(name: str, translation: Translation, folder: str) -> Path:
    """The C source of the extension of this name. It is made again only if it would differ."""
    staged = Path(folder, *name.split(".")).with_suffix(".pyx")
    c_file = staged.with_suffix(".c")
    text = f"{translation.text}# {translation.homes} {zlib.crc32(Path(__file__).read_bytes())}\n"
    if c_file.exists() and staged.read_text("utf-8") == text:
        return c_file
    c_file.unlink(missing_ok=True)
    staged.parent.mkdir(parents=True, exist_ok=True)
    staged.write_text(text, "utf-8")
    raw = staged.with_suffix(".raw.c")
    _run_cython(name, staged, raw, translation)
    code = raw.read_text("utf-8")
    raw.unlink()
    # A loop is vectorised only if every kernel that it calls is inlined.
    code = re.sub(r"static CYTHON_INLINE( [\w ]+ __pyx_f_\d)", r"static KERNEL\1", code)
    # The usual case of a check on a list's item then needs no call.
    code = code.replace("likely(__Pyx_TypeTest(", "likely(PB_TYPE_TEST(")
    code = re.sub(r"(= pb_padded\(\w+\);\s+\w+ = \w+;\s+)for ", r"\1PB_LANES for ", code)
    # An extension type takes its __module__ from its name in C.
    for kind, home in translation.homes.items():
        code = re.sub(rf'"{re.escape(name)}\.("")?{kind}",', f'"{home}.{kind}",', code)
    code = re.sub(rf"^static (?=[\w ]*int ({RUN_ONCE})\()", "static PB_ONCE ", code, flags=re.M)
    # Only Python code outside the core sets a record's field through these.
    records = "|".join(f"{len(kind)}{kind}" for kind in translation.records) or "none"
    setter = rf"__pyx_(setprop_\w+?_({records})_\w+|p[fw]_\w+?_({records})_\w+__set__)\("
    code = re.sub(rf"^static (?=int {setter})", "static PB_SELDOM ", code, flags=re.M)
    c_file.write_text(PRELUDE + code, "utf-8")
    return c_file


def copy_c(source: Path, old_name: str, name: str) -> Path:
    """The C source of a second build of the same modules, which spares a run of Cython."""
    old, new = old_name.rpartition(".")[2], name.rpartition(".")[2]
    code = source.read_text("utf-8").replace(f'"{old_name}"', f'"{name}"')
    copy = source.with_stem(new)
    copy.write_text(code.replace(f"PyInit_{old}(", f"PyInit_{new}("), "utf-8")
    return copy


def _run_cython(name: str, source: Path, target: Path, translation: Translation) -> None:
    from Cython.Compiler.Main import compile as compile_cython

    with without_collection(), redirect_stderr(io.StringIO()) as said:
        result = compile_cython(str(source), full_module_name=name, output_file=str(target))
    if not result.num_errors:
        return
    faults = []
    for line, message in re.findall(r"^(?!warning).*\.pyx:(\d+):\d+: (.*)", said.getvalue(), re.M):
        above = [start for start in translation.origins if start <= int(line)]
        faults.append(f"{translation.origins[max(above)] if above else source}: {message}")
    raise CompileError("\n".join(dict.fromkeys(faults)) or said.getvalue())
