"""From one state to the next. `transitions` has the order of a turn."""
