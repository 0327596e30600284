"""The public API, held to the snapshot in `public_api.txt`.

After a deliberate change, run `python -m tests.test_public_api` to write it again. The change
then shows in review.
"""

import ast
import enum
import importlib
import inspect
import re
import sys
import typing
from pathlib import Path

import attrs
import click
import pytest

import qwirkle_rules
from qwirkle_rules.cli._group import qwirkle

SNAPSHOT = Path(__file__).with_name("public_api.txt")
PACKAGE = Path(qwirkle_rules.__file__).parent
PRIVATE_BASES = ("object", "Value", "DrawsItself")
SPECIAL = {
    "__call__",
    "__contains__",
    "__getitem__",
    "__iter__",
    "__len__",
    "__enter__",
    "__exit__",
}


def public_modules():
    """Yield the name of each module that has no underscore at the start of any of its parts."""
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if not any(part.startswith("_") for part in parts):
            yield ".".join(["qwirkle_rules", *parts])


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("qwirkle_rules")


# Signatures are read from the source, since Python versions print annotations differently.
def definition(thing):
    """Return the syntax tree of a function or a class."""
    thing = inspect.unwrap(thing)
    if inspect.isclass(thing):
        # `__module__` may name the public package instead of the file.
        found = (classes_in(path).get(thing.__name__) for path in files_that_may_define(thing))
        return next(filter(None, found))
    return ast.parse(inspect.cleandoc("\n" + inspect.getsource(thing))).body[0]


def files_that_may_define(kind):
    path = Path(sys.modules[kind.__module__].__file__)
    return [path, *sorted(PACKAGE.rglob("*.py"))]


def classes_in(path):
    body = ast.parse(path.read_text(encoding="utf-8")).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}


def source(node):
    """Return code as text, with forward references unquoted."""
    return re.sub(r"'([A-Z][\w\[\]., |]*)'", r"\1", ast.unparse(node))


def signature(function, name):
    """Return a function's signature, with the values of any private constants that it names."""
    node = definition(function)
    node.args.defaults = [spelled_out(default, function) for default in node.args.defaults]
    node.args.kw_defaults = [spelled_out(default, function) for default in node.args.kw_defaults]
    returns = f" -> {source(node.returns)}" if node.returns else ""
    return f"{name}({source(node.args)}){returns}"


def spelled_out(default, function):
    value = inspect.unwrap(function).__globals__.get(getattr(default, "id", None))
    return ast.Constant(value) if isinstance(value, int | float | str) else default


def describe_class(kind, name):
    bases = [base.__name__ for base in kind.__bases__ if base.__name__ not in PRIVATE_BASES]
    yield f"class {name}({', '.join(bases)})"
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    if fields := getattr(kind, "__match_args__", ()):
        yield f"{name}.__match_args__ = {fields}"
    members = {}
    for ancestor in filter(is_ours, reversed(kind.__mro__)):
        members |= dict(describe_members(ancestor, name))
    yield from (line for _, line in sorted(members.items()) if line)
    if attrs.has(kind) and "__init__" not in members:
        yield from describe_generated_constructor(kind, name)


def describe_members(kind, name):
    """Yield the name and the description of each member that a class's own source defines."""
    for node in definition(kind).body:
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            yield node.target.id, f"{name}.{node.target.id}: {source(node.annotation)}"
        elif isinstance(node, ast.FunctionDef) and (
            node.name in SPECIAL | {"__init__"} or not node.name.startswith("_")
        ):
            if "refuse_construction" in source(node):
                yield node.name, ""
                continue
            marks = {source(mark) for mark in node.decorator_list}
            if marks & {"property", "cached_property"}:
                yield node.name, f"{name}.{node.name}: {source(node.returns)}"
            else:
                function = getattr(kind, node.name)
                yield (
                    node.name,
                    signature(getattr(function, "__func__", function), f"{name}.{node.name}"),
                )
            if node.name == "__init__":
                yield from attributes_set_in(node, name)


def attributes_set_in(constructor, name):
    for node in ast.walk(constructor):
        is_set = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_set and source(node.value) == "self" and not node.attr.startswith("_"):
            yield node.attr, f"{name}.{node.attr}"


def describe_generated_constructor(kind, name):
    if "constructor is private" in kind.__doc__:
        return
    parameters = inspect.signature(kind).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    bare = str(bare).replace("=Place()", "=()")
    yield f"{name}.__init__{bare}"


def describe(name, thing):
    if inspect.ismodule(thing):
        return [f"{name}: module"]
    if typing.get_args(thing):
        members = (getattr(member, "__name__", repr(member)) for member in typing.get_args(thing))
        return [f"{name} = {' | '.join(members)}"]
    if inspect.isclass(thing):
        return list(describe_class(thing, name))
    if inspect.isfunction(inspect.unwrap(thing)):
        return [signature(thing, name)]
    if isinstance(thing, int | float | str | tuple):
        return [f"{name} = {thing!r}"]
    return [f"{name}: {type(thing).__name__}"]


def describe_command(command, name):
    yield name
    for parameter in command.params:
        kind = parameter.type
        takes = "|".join(map(str, kind.choices)) if isinstance(kind, click.Choice) else kind.name
        default = parameter.default
        has_default = type(default) in (int, float, str)
        words = [name, "/".join(parameter.opts + parameter.secondary_opts)]
        words += [] if getattr(parameter, "is_flag", False) else [f"<{takes}>"]
        words += ["..."] * (parameter.multiple or parameter.nargs == -1)
        words += ["(required)"] * parameter.required + [f"(default {default})"] * has_default
        yield " ".join(words)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in sorted(command.list_commands(context)):
            yield from describe_command(command.get_command(context, each), f"{name} {each}")


def snapshot():
    lines = ["# Written by `python -m tests.test_public_api`."]
    for module in map(importlib.import_module, sorted(public_modules())):
        lines += ["", f"[{module.__name__}]"]
        for name in sorted(module.__all__):
            lines += describe(name, getattr(module, name))
    return "\n".join([*lines, "", "[command line]", *describe_command(qwirkle, "qwirkle"), ""])


def test_the_snapshot_is_the_public_api():
    assert snapshot() == SNAPSHOT.read_text(encoding="utf-8"), __doc__


@pytest.mark.parametrize("module", sorted(public_modules()))
def test_each_public_module_is_in_the_api_reference(module):
    page = Path(__file__).parents[1].joinpath("docs", "reference.md").read_text(encoding="utf-8")
    names = set(importlib.import_module(module).__all__)
    parent = importlib.import_module(module.rpartition(".")[0] or module)
    is_repeated = parent.__name__ != module and names <= set(parent.__all__)
    assert is_repeated or f".. automodule:: {module}\n" in page


if __name__ == "__main__":
    SNAPSHOT.write_text(snapshot(), encoding="utf-8")
