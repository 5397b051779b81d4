"""A computer player's pick. It is given the view that a person in its seat would have."""

from dataclasses import replace
from random import Random

from bot.ai.opponents.simple import next_to_wounds, pick_in_order
from bot.game.board.grid import Cell, union
from bot.game.party.view import PartyView


def casual_pick(view: PartyView, rng: Random) -> Cell:
    """Beside a hit on somebody else's ship, and otherwise at random."""
    own = union(view.ships)
    others_wounds = replace(view.chart, hits=tuple(hits & ~own for hits in view.chart.hits))
    (cell,) = pick_in_order((next_to_wounds(others_wounds) & view.pickable, view.pickable), 1, rng)
    return cell
