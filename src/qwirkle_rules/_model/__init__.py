"""The values. Names with a leading underscore are for the engine, and no other package."""
