"""Compile the kernel where a C compiler works. `pyproject.toml` holds everything else."""

import os
import sys
import sysconfig
from pathlib import Path
from zlib import crc32

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

KERNEL = Path("qwirkle_rules/_kernel")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "auto_pickle": False,
    "cdivision": True,
    "freethreading_compatible": True,
    "wraparound": False,
}
# One build serves CPython 3.11 and later. Free-threaded Python does not have that stable ABI.
ABI3 = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")


def remove_compiled_kernel(command: build_py | build_ext) -> None:
    """Delete the compiled modules from where a command puts its results."""
    in_place = command.editable_mode or getattr(command, "inplace", False)
    for file in Path("src" if in_place else command.build_lib, KERNEL).glob("*"):
        if file.suffix in (".so", ".pyd"):
            file.unlink()


class BuildAfresh(build_py):
    """A module left by an earlier build would shadow its source, and even its new build."""

    def run(self) -> None:
        """Clear the way. Unlike `build_ext`, this step also runs when nothing is to be compiled."""
        remove_compiled_kernel(self)
        super().run()


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other in C, so one failure leaves the whole kernel in Python."""

    def run(self) -> None:
        """Build the kernel, or warn and remove what was built of it."""
        remove_compiled_kernel(self)
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            self.warn(f"The kernel stays uncompiled, which is slower but the same: {error}")
            remove_compiled_kernel(self)
            self.extensions = []


def kernel_extensions() -> list[Extension]:
    """Return one extension for each kernel module that has a `.pxd` file."""
    if os.environ.get("QWIRKLE_RULES_PURE", "0") not in ("", "0"):
        return []
    from Cython.Build import cythonize

    declarations = sorted(Path("src", KERNEL).glob("*.pxd"))
    modules = [
        Extension(
            f"qwirkle_rules._kernel.{pxd.stem}",
            [pxd.with_suffix(".py").as_posix()],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
            py_limited_api=ABI3,
        )
        for pxd in declarations
        if pxd.stem != "bits"  # Its C is inlined into the others.
    ]
    # Cython notices no change of directive, nor of a `.pxd` that is cimported from its package.
    recipe = repr([DIRECTIVES, *map(Path.read_bytes, declarations)])
    folder = f"build/c/{crc32(recipe.encode()):08x}"
    return cythonize(
        modules, build_dir=folder, include_path=["src"], compiler_directives=DIRECTIVES
    )


setup(
    ext_modules=kernel_extensions(),
    cmdclass={"build_py": BuildAfresh, "build_ext": BuildAllOrNothing},
    options={
        "build_ext": {"force": True, "parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311" if ABI3 else False},
    },
)
