"""What a new game is played by, and the buttons that start one."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.core.screen import Button, custom_id
from bot.game.board.fleet import NAMED_FLEETS
from bot.game.board.rules import STANDARD, Opponent, Rules, Turns, make_rules
from bot.i18n.messages import _


class SetUp(NamedTuple):
    rules: Rules
    opponent: Opponent
    public: bool

    def packed(self) -> str:
        """At most 68 characters. A custom fleet takes one capital letter per ship, A for length 1."""
        rules, fleet = self.rules, self.rules.fleet
        ships = fleet.spec if fleet.spec in NAMED_FLEETS else "".join(chr(64 + length) for length in fleet.lengths)
        flags = f"{rules.origin}{rules.spacing:d}{self.public:d}{list(Turns).index(rules.turns)}"
        return f"{rules.grid.rows}.{rules.grid.cols}.{ships}.{self.opponent}.{flags}"

    @staticmethod
    def unpack(text: str) -> "SetUp":
        rows, cols, ships, opponent, flags = text.split(".")
        origin, spacing, public, turns = map(int, flags)
        fleet = ships if ships in NAMED_FLEETS else ",".join(str(ord(letter) - 64) for letter in ships)
        rules = make_rules(
            int(rows), int(cols), fleet=fleet, origin=origin, turns=list(Turns)[turns], spacing=bool(spacing)
        )
        return SetUp(rules, Opponent(opponent), bool(public))


def start_button(label: str, set_up: SetUp, style: ButtonStyle = ButtonStyle.primary) -> Button:
    """Starts a game for whoever presses it."""
    return Button(label, custom_id("start", set_up.packed()), style)


def play_now_button() -> Button:
    return start_button(_("Play now"), SetUp(STANDARD, Opponent.NORMAL, public=False))
