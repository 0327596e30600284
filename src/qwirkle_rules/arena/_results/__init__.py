"""From the records of games to figures, tables and plots."""
