"""A digest of a bot or a variant, which changes when its code or its arguments do.

It covers the objects in memory that the bot can reach, and not its source file. The file may be
newer than the code that plays, a notebook has none, and a script also holds the number of games.
"""

import copyreg
import dis
import os
import random
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from ctypes import CDLL
from functools import partial
from hashlib import blake2s
from itertools import islice
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

import attrs

from qwirkle_rules import Rules
from qwirkle_rules.arena._storage.origins import (
    OURS,
    is_installed,
    our_release,
    package_of,
    version_of,
)

_PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes})
# What a seed gives in these may differ between releases. The rest of the library stays the same.
_UNSETTLED = frozenset({"bots", "adapters", "playout", "determinize"})
_PARTS_TO_SORT_BY = 500
_NESTED_SORTS = 3


def fingerprint(subject: object) -> str:
    """Return the digest, which is the same in every process that runs the same code."""
    inner = subject
    while isinstance(inner, partial):
        inner = inner.func
    home = package_of(getattr(inner, "__module__", None))
    return _digest(_Walk({home: home != OURS}, _NESTED_SORTS).atoms(subject))


def _digest(atoms: Iterable[bytes]) -> str:
    digest = blake2s(digest_size=8)
    for atom in atoms:
        digest.update(b"%d:%b" % (len(atom), atom))
    return digest.hexdigest()


@attrs.frozen
class _Walk:
    """Takes objects apart, down to text and numbers."""

    _followed: dict[str, bool]  # by package: whether its code is the user's
    _sorts_left: int

    def atoms(self, subject: object) -> Iterator[bytes]:
        waiting = deque([subject])
        seen: dict[int, tuple[int, object]] = {}  # Holding an object keeps its id from reuse.
        while waiting:
            value = waiting.popleft()
            if type(value) in _PLAIN:
                yield _text(value)
            elif id(value) in seen:
                yield b"again %d" % seen[id(value)][0]
            else:
                # Whether equal constants are one object is up to the compiler.
                if type(value) not in (tuple, frozenset, CodeType):
                    seen[id(value)] = len(seen), value
                parts = self._parts(value)
                yield b"%b of %d" % (type(value).__name__.encode(), len(parts))
                waiting += parts

    def _parts(self, value: Any) -> list[object]:
        match value:
            case _ if type(value) in (tuple, list):
                return list(value)
            case set() | frozenset():
                return self._sorted(value)
            case dict() | MappingProxyType():
                items = [(key, value[key]) for key in self._sorted(value)]
                return [type(value), getattr(value, "__dict__", None), *items]
            case CodeType():
                return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
            case FunctionType():
                return self._function(value)
            case partial():
                return [type(value), value.func, value.args, value.keywords]
            case MethodType():
                return [value.__func__, value.__self__]
            case property():
                return [value.fget, value.fset]
            case type() if self._is_users(value.__module__):
                return [value.__bases__, _members(vars(value))]
            case type():
                return _by_name(value.__module__, value.__qualname__)
            case ModuleType() if self._is_users(value.__name__):
                return [_members(vars(value))]
            case ModuleType():
                return _by_name(value.__name__, value.__name__)
            case Rules() if type(value) is Rules:
                # A later release may add a field, whose default changes no game.
                fields = [field for field in attrs.fields(Rules) if field.init]
                given = [(field, getattr(value, field.name)) for field in fields]
                return [(field.name, each) for field, each in given if each != field.default]
        return [type(value), *self._state(value)]

    def _function(self, function: FunctionType) -> list[object]:
        enclosed = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # Nothing has been assigned to it yet.
                enclosed.append(cell.cell_contents)
        module = function.__globals__.get("__name__", "")
        if not self._is_users(module):
            # A decorator's wrapper is installed code that encloses the user's.
            return [*_by_name(module, function.__code__.co_qualname), *enclosed]
        defaults = function.__defaults__, function.__kwdefaults__
        used = self._used(function.__code__, function.__globals__)
        return [function.__code__, *defaults, _members(vars(function)), *enclosed, *used]

    def _used(self, code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
        """Yield the globals that some code names, and the user's modules that it imports."""
        if any(_UNSETTLED.intersection(name.split(".")) for name in code.co_names):
            yield our_release()
        if "globals" in code.co_names:
            yield _members(namespace)
        constants: deque[Any] = deque(maxlen=2)
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and not _is_special(step.argval):
                yield namespace.get(step.argval)
            elif step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
                constants.append(step.argval)
            elif step.opname == "IMPORT_NAME":
                level, names = constants
                if level or self._is_users(step.argval):
                    with suppress(Exception, SystemExit):  # The bot will meet the same error.
                        yield __import__(step.argval, namespace, None, names, level)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from self._used(constant, namespace)

    def _state(self, value: Any) -> list[object]:
        """Return what an instance holds: as a rule, what `pickle` would keep of it."""
        kind = type(value)
        if _differs_each_run(value):
            return []
        try:
            if not self._is_users(kind.__module__) and hasattr(value, "__wrapped__"):
                return [value.__wrapped__]
            if hasattr(kind, "__dlpack__") and not hasattr(kind, "__array_interface__"):
                return [repr(value.tolist())]  # A tensor's pickle holds a memory address.
            reduce = copyreg.dispatch_table.get(kind)
            recipe = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:  # a lock, an open file or the like
            return [_members(getattr(value, "__dict__", {}))]
        if isinstance(recipe, str):
            return [recipe]
        return [list(part) if isinstance(part, Iterator) else part for part in recipe]

    def _sorted(self, items: Collection[object]) -> list[object]:
        """Order a set or a dictionary's keys in a way that owes nothing to the hash seed."""
        if all(type(item) in _PLAIN for item in items):  # A large table should not take long.
            return sorted(items, key=_text)
        if not self._sorts_left:
            return []
        walk = _Walk(self._followed, self._sorts_left - 1)
        return sorted(items, key=lambda item: list(islice(walk.atoms(item), _PARTS_TO_SORT_BY)))

    def _is_users(self, module: object) -> bool:
        if (package := package_of(module)) not in self._followed:
            self._followed[package] = not is_installed(package)
        return self._followed[package]


def _text(plain: Any) -> bytes:
    if type(plain) is bytes:
        return b"b" + plain
    return b"%#x" % plain if type(plain) is int else ascii(plain).encode()


def _by_name(module: str, name: str) -> list[object]:
    """Stand in for installed code. Its private modules may be renamed, so they are left out."""
    package = package_of(module)
    is_unsettled = package == OURS and _UNSETTLED.intersection([*module.split("."), name])
    return [package, name, our_release() if is_unsettled else version_of(package)]


def _members(namespace: Mapping[str, object]) -> dict[str, object]:
    """Leave out Python's own bookkeeping, and `__hash__`, which attrs salts anew in each run."""
    return {
        name: member
        for name, member in namespace.items()
        if not _is_special(name) or (isinstance(member, FunctionType) and name != "__hash__")
    }


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _differs_each_run(value: object) -> bool:
    """Say whether it is a generator of random numbers, a C library's handle or the environment."""
    is_numpys = "numpy.random" in str(type(value).__module__)
    return is_numpys or isinstance(value, random.Random | CDLL) or value is os.environ
