"""Score sheets. Start reading at `reading`."""
