"""States, games and events as JSON."""
