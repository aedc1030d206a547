"""Compiles the hot modules with Cython. With no C compiler they are installed as they are.

PARABOLA_UNCOMPILED=1 asks for that.
With PARABOLA_CHECKED=1 the build is quick, and its code raises where the usual build does not look.
"""

import os
import platform
import runpy
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError, SetupError

sys.path.insert(0, "tools")
import c_compilers
from compiler import CompileError, translate
from compiler.extension import c_flags, copy_c, write_c

CHECKED = os.environ.get("PARABOLA_CHECKED", "0") not in ("", "0")
PACKAGE = "src/parabola"
CORE = runpy.run_path(f"{PACKAGE}/native/loader.py")["MODULES"]
KERNELS = (
    "tolerances",
    "integrators.dormand_prince",
    "swarms.kernel_layout",
    "swarms.integrators",
    "swarms.kernels",
    "exact.hard_disc_kernels",
    "exact.hard_disc_sweep",
    "state.kept_layout",
    "iterative.layout",
    "iterative.batch_kernels",
    "iterative.contact_kernels",
    "iterative.link_kernels",
    "iterative.stages",
    "iterative.manifold_kernels",
    "iterative.pair_kernels",
)
# Folders from outside the package that an install needs, and where they go in it.
COPIES = {
    "tools/compiler": "parabola/web/tools/compiler",
    "docs": "parabola/studio/manual/docs",
    "examples": "parabola/studio/manual/examples",
}


def paths_of(names):
    return [f"{PACKAGE}/{name.replace('.', '/')}.py" for name in names]


# Each extension, and the modules that go into it.
UNITS = {
    "parabola.native._core": paths_of(CORE),
    "parabola.desktop._pixels": [
        f"src/parabola/desktop/pixels/{name}.py"
        for name in ("raster", "sprite_sheet", "blitter", "warp")
    ],
}
if (
    not CHECKED
    and platform.machine().lower() in ("x86_64", "amd64")
    and "universal" not in sysconfig.get_platform()
):
    UNITS["parabola.native._kernels_avx2"] = paths_of(f"physics.{name}" for name in KERNELS)
    UNITS["parabola.native._kernels_avx512"] = UNITS["parabola.native._kernels_avx2"]
    UNITS["parabola.desktop._pixels_avx2"] = UNITS["parabola.desktop._pixels"]
# GCC then shares the work on one file between the processor's cores. Other compilers refuse it.
IN_PARTS = ("-flto=auto", "-flto-partition=balanced")
GCC_AVX512 = ["-mavx512f", "-mavx512dq", "-mavx512vl", "-mprefer-vector-width=512"]
# Its gathers and scatters would make the loops over bodies six times slower.
ZIG_AVX512 = ["-mcpu=x86_64_v4+prefer_no_gather+prefer_no_scatter", "-mprefer-vector-width=512"]


@cache
def translation_of(*paths):
    return translate(list(paths), "src", CHECKED)


class BuildFromAnnotations(build_ext):
    def build_extensions(self):
        # Raised from here, a refusal stops the install, though the extensions are optional.
        try:
            for paths in UNITS.values():
                translation_of(*paths)
            if self.choose_compiler():
                self.build_side_by_side()
            else:
                self.warn("no C compiler with Python's headers: installing Parabola uncompiled")
        except CompileError as error:
            raise SetupError(f"This cannot be compiled (see docs/compiler.md):\n{error}") from None

    def choose_compiler(self):
        """Says whether there is one."""
        if not c_compilers.wanted():
            return False
        self.zig = not c_compilers.machine_can_build()
        self.msvc = self.compiler.compiler_type == "msvc" and not self.zig
        self.in_parts = not (self.zig or self.msvc) and c_compilers.machine_can_build(*IN_PARTS)
        return CHECKED or not self.zig or c_compilers.has_zig()

    def build_side_by_side(self):
        """The core takes as long as all the rest, so it has a processor core to itself.

        It goes through Cython last, while the others are being compiled.
        """
        jobs, written = {}, {}
        spare_cores = max((os.cpu_count() or 1) - 1, 1)
        with ThreadPoolExecutor(spare_cores) as shared, ThreadPoolExecutor(1) as own:
            for extension in sorted(self.extensions, key=lambda each: each.name.endswith("_core")):
                name, paths = extension.name, tuple(UNITS[extension.name])
                if paths in written:
                    source = copy_c(*written[paths], name)
                else:
                    source = write_c(name, translation_of(*paths), self.build_temp)
                    written[paths] = source, name
                extension.sources = [str(source)]
                extension.extra_compile_args = flags = self.flags_for(name)
                extension.extra_link_args = flags if IN_PARTS[0] in flags else []
                pool = own if name.endswith("_core") else shared
                jobs[pool.submit(self.build_extension, extension)] = extension
        for job, extension in jobs.items():
            try:
                job.result()
            except (BaseError, CCompilerError) as error:
                if not extension.optional:
                    raise
                self.warn(f"{extension.name} was not built: {error}")

    def build_extension(self, extension):
        if not self.zig:
            return super().build_extension(extension)
        source, target = Path(extension.sources[0]), Path(self.get_ext_fullpath(extension.name))
        flags = extension.extra_compile_args
        c_compilers.build_with_zig(source, target, flags, Path(self.build_temp))

    def flags_for(self, name):
        flags = c_flags(self.msvc, optimised=not CHECKED)
        if name.endswith("_core") and not self.msvc:
            # It is large, and -O3 doubles the wait for no gain. With less than -Og, the large
            # scenes of the tests take many minutes.
            flags += ["-Og"] if CHECKED else ["-O2", "-ftree-vectorize"]
            flags += IN_PARTS * self.in_parts
        if name.endswith("_avx2"):
            flags.append("/arch:AVX2" if self.msvc else "-mavx2")
        if name.endswith("_avx512"):
            flags += ["/arch:AVX512"] if self.msvc else ZIG_AVX512 if self.zig else GCC_AVX512
        if "._pixels" in name and not (self.msvc or self.zig):
            # Or GCC unrolls a block of 8 pixels, and then fails to vectorise it.
            flags.append("--param=max-completely-peel-times=7")
        return flags


class BuildWithCopies(build_py):
    def run(self):
        super().run()
        for source, target in COPIES.items():
            copy = Path(self.build_lib, target)
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__", "*.gif"))


setup(
    ext_modules=[
        Extension(name, [], depends=paths, optional=not CHECKED) for name, paths in UNITS.items()
    ],
    cmdclass={"build_ext": BuildFromAnnotations, "build_py": BuildWithCopies},
)
