"""The rules that all games share, as pure functions. No code here asks which game it is running.

The three jobs are in `moves`, `scoring` and `endings`. `checks` says what is legal, `game` takes
one state to the next, and `rulebook` asks the variant. Outer packages may import only `game.parts`.
"""
