"""Compile the kernel where a C compiler works. `pyproject.toml` holds everything else."""

import os
import re
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

KERNEL = Path("qwirkle_rules/_kernel")
JOINED = Path("build/joined")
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

IMPORT_WITHIN_THE_KERNEL = re.compile(
    r"^from qwirkle_rules\._kernel\.(?!position )\S+ import (\([^)]*\)|.*)\n", re.MULTILINE
)


class BuildAfresh(build_py):
    """Removes the kernel of an earlier build, which would be used if this one compiles none."""

    def run(self) -> None:
        """Clear the way. Unlike `build_ext`, this step also runs when nothing is to be compiled."""
        for file in Path("src" if self.editable_mode else self.build_lib, KERNEL).glob("*"):
            if file.suffix in (".so", ".pyd"):
                file.unlink()
        super().run()


def joined_kernel() -> Path:
    """Write the kernel's modules as one, so that the C compiler can inline between them."""
    source, joined = Path("src", KERNEL), JOINED / KERNEL / "compiled.py"
    declarations = [source / "encoding.pxd", source / "rng.pxd", *sorted(source.glob("*/*.pxd"))]
    code = "\n".join(pxd.with_suffix(".py").read_text("utf-8") for pxd in declarations)
    code += (source / "api.py").read_text("utf-8")
    types = "\n".join(pxd.read_text("utf-8") for pxd in declarations)
    joined.parent.mkdir(parents=True, exist_ok=True)
    joined.write_text(
        "from cython import nogil\n" + IMPORT_WITHIN_THE_KERNEL.sub("", code), "utf-8"
    )
    joined.with_suffix(".pxd").write_text(types, "utf-8")
    return joined


def kernel_extensions() -> list[Extension]:
    """Return the kernel. It is optional, since its source also runs as Python."""
    if os.environ.get("QWIRKLE_RULES_PURE", "0") not in ("", "0"):
        return []
    from Cython.Build import cythonize

    kernel = Extension(
        "qwirkle_rules._kernel.compiled",
        [joined_kernel().as_posix()],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if ABI3 else [],
        py_limited_api=ABI3,
    )
    folders = [str(JOINED), "src"]
    [kernel] = cythonize([kernel], include_path=folders, compiler_directives=DIRECTIVES, force=True)
    kernel.optional = True
    return [kernel]


setup(
    ext_modules=kernel_extensions(),
    cmdclass={"build_py": BuildAfresh},
    options={
        "build_ext": {"force": True},
        "bdist_wheel": {"py_limited_api": "cp311" if ABI3 else False},
    },
)
