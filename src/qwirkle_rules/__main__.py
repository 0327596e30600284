"""`python -m qwirkle_rules` is the `qwirkle` command."""

from qwirkle_rules.cli import main

if __name__ == "__main__":
    main()
