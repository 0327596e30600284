"""Print pip constraints that hold each dependency at the lowest version we declare."""

import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
declared = chain(
    settings["build-system"]["requires"],
    settings["project"]["dependencies"],
    *settings["project"]["optional-dependencies"].values(),
)
for requirement in map(Requirement, dict.fromkeys(declared)):
    for bound in requirement.specifier:
        if bound.operator == ">=":
            print(f"{requirement.name}=={bound.version}")
