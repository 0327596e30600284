"""Games that are played in place, for speed."""
