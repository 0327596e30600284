"""Compile the kernel where a C compiler works. `pyproject.toml` holds everything else."""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

KERNEL = Path("src/qwirkle_rules/_kernel")


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other in C, so one failure leaves the whole kernel in Python."""

    def run(self) -> None:
        """Build the kernel, or warn and remove what was built of it."""
        outputs = [Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions]
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            self.warn(f"The kernel stays uncompiled, which is slower but the same: {error}")
            for output in outputs:
                output.unlink(missing_ok=True)
            self.extensions = []


def kernel_extensions() -> list[Extension]:
    """Return one extension for each kernel module that has a `.pxd` file."""
    if os.environ.get("QWIRKLE_RULES_PURE", "0") not in ("", "0"):
        return []
    from Cython.Build import cythonize

    modules = [
        Extension(f"qwirkle_rules._kernel.{pxd.stem}", [pxd.with_suffix(".py").as_posix()])
        for pxd in sorted(KERNEL.glob("*.pxd"))
        if pxd.stem != "bits"  # Its C is inlined into the others.
    ]
    directives = {
        "language_level": 3,
        "annotation_typing": False,
        "auto_pickle": False,
        "cdivision": True,
        "wraparound": False,
    }
    return cythonize(
        modules, build_dir="build/c", include_path=["src"], compiler_directives=directives
    )


setup(
    ext_modules=kernel_extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
