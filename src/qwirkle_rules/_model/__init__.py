"""The values. Names with a leading underscore are shared inside the package, never outside it."""
