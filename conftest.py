"""Seed the property tests, and run the examples in the manual and in docstrings."""

import os
from doctest import ELLIPSIS, NORMALIZE_WHITESPACE

from hypothesis import settings
from sybil import Sybil
from sybil.parsers import myst, rest

import qwirkle_rules as qr

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=40)
settings.register_profile("thorough", deadline=None, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

FLAGS = ELLIPSIS | NORMALIZE_WHITESPACE

manual = Sybil(
    parsers=[myst.PythonCodeBlockParser(doctest_optionflags=FLAGS), myst.SkipParser()],
    patterns=["*.md"],
)
docstrings = Sybil(
    parsers=[rest.DocTestParser(optionflags=FLAGS)],
    patterns=["*.py"],
    path="src",
    setup=lambda namespace: namespace.update(qr=qr),
)
pytest_collect_file = (manual + docstrings).pytest()
