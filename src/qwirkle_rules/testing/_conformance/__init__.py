"""Checks that a variant, or another engine, plays by the rules."""
