"""The errors. `IllegalMoveError` is in `violation`, and a wrong type is a plain `TypeError`."""


class QwirkleError(ValueError):
    """The base of this library's errors.

    >>> qr.undo(qr.new_game(qr.TILES, players=2))
    Traceback (most recent call last):
    qwirkle_rules.QwirkleError: There is no move to undo.
    """

    __module__ = "qwirkle_rules"


class InvalidPositionError(QwirkleError):
    """A board or a position that the rules cannot allow.

    >>> qr.new_state(qr.TILES, players=5)
    Traceback (most recent call last):
    qwirkle_rules.InvalidPositionError: tiles/1 is for 2 to 4 players, not 5.
    """

    __module__ = "qwirkle_rules"


class InvalidRulesError(QwirkleError):
    """Rules that contradict themselves or pass a limit, or a variant's impossible answer.

    >>> qr.Rules(name="none/1", pieces=[], copies=1)
    Traceback (most recent call last):
    qwirkle_rules.InvalidRulesError: A game needs at least one piece, and each piece a face.
    """

    __module__ = "qwirkle_rules"


class HiddenInformationError(QwirkleError):
    """A question whose answer depends on pieces that the state does not know.

    >>> state = qr.new_game(qr.TILES, players=2).state
    >>> qr.legal_moves(qr.view(state, None))
    Traceback (most recent call last):
    qwirkle_rules.HiddenInformationError: The hand of seat ... is not fully known...
    """

    __module__ = "qwirkle_rules"


class NotationError(QwirkleError):
    """Text that cannot be read. `line` is its line number, or `None`.

    >>> qr.Tile.parse("R7")
    Traceback (most recent call last):
    qwirkle_rules.NotationError: 'R7' is not a tile. Write a code such as R1, or 'red circle'.
    """

    __module__ = "qwirkle_rules"

    def __init__(self, message: str, *, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def __str__(self) -> str:
        return on_line(self.line, self.args[0])


def on_line(line: int | None, message: str) -> str:
    """Return a message with its line number, if it has one."""
    return message if line is None else f"Line {line}: {message}"
