"""What the kernel offers, from its uncompiled source."""

from qwirkle_rules._kernel.board.drafting import Sketch, sketch_of, tally
from qwirkle_rules._kernel.board.layout import (
    cell_number,
    fingerprint,
    kind_at,
    look_up,
    make_instances,
    pack_layout,
    pack_pieces,
    play_of,
    set_fields,
    size_of,
    unpack_layout,
    unpack_play,
    unpack_plays,
    without,
)
from qwirkle_rules._kernel.board.queries import (
    all_plays,
    best_play,
    has_room_for,
    largest_group,
    points_for,
)
from qwirkle_rules._kernel.board.survey import find_lines, find_open_cells
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.search.endgame import Endgame
from qwirkle_rules._kernel.search.evaluate import feature_rows, likeliest_moves, rate_moves
from qwirkle_rules._kernel.search.lookahead import SampledGames
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.search.playouts import Rollouts

__all__ = [
    "Endgame",
    "Network",
    "Rng",
    "Rollouts",
    "SampledGames",
    "Setup",
    "Sketch",
    "all_plays",
    "best_play",
    "cell_number",
    "feature_rows",
    "find_lines",
    "find_open_cells",
    "fingerprint",
    "has_room_for",
    "kind_at",
    "largest_group",
    "likeliest_moves",
    "look_up",
    "make_instances",
    "pack_layout",
    "pack_pieces",
    "play_of",
    "points_for",
    "rate_moves",
    "set_fields",
    "size_of",
    "sketch_of",
    "tally",
    "unpack_layout",
    "unpack_play",
    "unpack_plays",
    "without",
]
