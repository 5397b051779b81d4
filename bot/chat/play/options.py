"""The options that set up a game."""

from typing import Literal

from discord import app_commands

from bot.chat.core.autocomplete import suggests
from bot.game.board.fleet import MAX_SHIPS, NAMED_FLEETS, fleet_label, parse_fleet
from bot.game.board.rules import MAX_SIDE
from bot.game.errors import Refusal
from bot.game.parsing.typed_text import MAX_INPUT_LENGTH
from bot.service.core.actor import Actor
from bot.service.service import Service

Side = app_commands.Range[int, 1, MAX_SIDE]
ShipCount = app_commands.Range[int, 1, MAX_SHIPS]
Season = app_commands.Range[int, 1, 1_000_000]
Text = app_commands.Range[str, 0, MAX_INPUT_LENGTH]
TurnsOption = Literal["alternate", "streak", "salvo"]

SEASON_DESCRIPTION = "A past season's number (default: the current one)"
RULE_DESCRIPTIONS = {
    "rows": f"Rows on the board, 1 to {MAX_SIDE} (default 10)",
    "cols": f"Columns on the board, 1 to {MAX_SIDE} (default 10)",
    "ships": "Play with this many three-cell ships instead of a named fleet",
    "fleet": "classic (default), four, russian, or ship lengths such as 4,3,3,2",
    "origin": "The number of the first row and column (default 1)",
    "turns": "alternate (default), streak (a hit earns another shot) or salvo (one shot per surviving ship)",
    "spacing": "Ships may not touch, even at corners (default: only for the russian fleet)",
}


@suggests
async def suggest_fleets(_: Service, __: Actor, typed: str) -> list[tuple[str, str]]:
    fleets = [fleet for spec, fleet in NAMED_FLEETS.items() if spec.startswith(typed.strip().lower())]
    try:
        fleets = fleets or [parse_fleet(typed)]
    except Refusal:
        return []
    return [(fleet_label(fleet), fleet.spec) for fleet in fleets]
