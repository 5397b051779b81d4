"""What the players of a duel or a party say."""

from typing import TypedDict

from bot.web.play.schema import ChoiceJson


class SaidJson(TypedDict):
    line: str
    number: int  # Tells it from the same player's earlier ones.


class ReactionsJson(TypedDict):
    said: list[SaidJson]  # Each player's latest, the oldest first.
    choices: list[ChoiceJson]
