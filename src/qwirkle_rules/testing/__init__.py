"""A kit for property tests."""

from qwirkle_rules.testing import reference

__all__ = ["reference"]
