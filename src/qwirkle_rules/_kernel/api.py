"""What the kernel offers, from its uncompiled source."""

from qwirkle_rules._kernel.board.drafting import Sketch, sketch_of, tally
from qwirkle_rules._kernel.board.layout import cell_number, set_fields, fingerprint, make_instances, kind_at, look_up, pack_layout, pack_pieces, play_of, size_of, unpack_layout, unpack_play, unpack_plays, without
from qwirkle_rules._kernel.board.queries import all_plays, best_play, has_room_for, largest_group, points_for
from qwirkle_rules._kernel.board.survey import find_lines, find_open_cells
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.search.candidates import all_of_kind
from qwirkle_rules._kernel.search.endgame import Endgame
from qwirkle_rules._kernel.search.evaluate import Evaluator
from qwirkle_rules._kernel.search.lookahead import KernelLookahead
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.simulation.playouts import deal, play_out
from qwirkle_rules._kernel.simulation.rng import Rng

__all__ = [
    "Endgame",
    "Evaluator",
    "KernelLookahead",
    "Network",
    "Rng",
    "Setup",
    "Sketch",
    "all_of_kind",
    "all_plays",
    "best_play",
    "cell_number",
    "deal",
    "set_fields",
    "find_lines",
    "find_open_cells",
    "fingerprint",
    "has_room_for",
    "make_instances",
    "kind_at",
    "largest_group",
    "look_up",
    "pack_layout",
    "pack_pieces",
    "play_of",
    "play_out",
    "points_for",
    "size_of",
    "sketch_of",
    "tally",
    "unpack_layout",
    "unpack_play",
    "unpack_plays",
    "without",
]
