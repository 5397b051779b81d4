"""The one place that says what each kind of match allows."""

from dataclasses import dataclass

from bot.game.board.chart import Chart
from bot.game.board.rules import Opponent
from bot.game.match.states import Origin
from bot.i18n.messages import Message


@dataclass(frozen=True, eq=False)
class Kind:
    two_players: bool = False  # It has one shared board, a clock for each turn, and notices.
    no_hints: Message | None = None  # Why not, where there are none.
    sets_records: bool = False  # Not where a friend can tell you where the ships are.
    rated: bool = False
    one_per_channel: bool = False
    repeatable: bool = False  # It offers Play again, or a rematch.
    no_show_loses: bool = False  # Otherwise, leaving before you have fired or been hit has no result.
    one_try: bool = False  # Leaving uses it up, so a front end asks first.
    recorded: bool = False  # The rival's shots were all fired beforehand, so nobody waits and nobody is notified.

    @property
    def has_stakes(self) -> bool:
        """Whether its players would expect a rating, and so are told if there is none."""
        return self.rated or self in (LOBBY_COMPUTER, LOBBY_REMATCH)

    @property
    def offers_another(self) -> bool:
        """After a live lobby duel, that is one of another kind."""
        return self.repeatable or self is LOBBY

    @property
    def hints(self) -> bool:
        return self.no_hints is None

    def leaving_loses(self, own_shots: Chart, shots_taken: Chart) -> bool:
        """Whether resigning, or running out of time, is a loss rather than no result."""
        return self.no_show_loses or bool(own_shots.fired or shots_taken.struck)


SOLO = Kind(sets_records=True, one_per_channel=True, repeatable=True)
COMPUTER = Kind(sets_records=True, one_per_channel=True, repeatable=True)
DAILY = Kind(no_hints=Message("There are no hints in the daily board."), one_try=True)
DUEL = Kind(two_players=True, no_hints=Message("There are no hints in a duel."), rated=True, repeatable=True)
KNOCKOUT = Kind(two_players=True, no_hints=DUEL.no_hints, rated=True, no_show_loses=True)
LOBBY = Kind(two_players=True, no_hints=DUEL.no_hints, rated=True)

LOBBY_REMATCH = Kind(two_players=True, no_hints=DUEL.no_hints, repeatable=True)  # A chosen rival moves no rating.

LOBBY_RECORDING = Kind(two_players=True, no_hints=DUEL.no_hints, rated=True, recorded=True)
LOBBY_COMPUTER = Kind(two_players=True, no_hints=DUEL.no_hints, recorded=True)  # While there is no recording.
SHARED_HUNT = Kind(two_players=True, no_hints=DUEL.no_hints, recorded=True)
RACE = Kind(no_hints=Message("There are no hints in a race or a league."), one_try=True)  # A board of either.

LADDER = Kind(no_hints=DUEL.no_hints)  # A bot's board.
BOT_DUEL = Kind(two_players=True, no_hints=DUEL.no_hints, recorded=True, repeatable=True)

_BY_OPPONENT = {Opponent.SOLO: SOLO, Opponent.DAILY: DAILY, Opponent.DUEL: DUEL}


def kind_of(
    opponent: Opponent, in_tournament: bool = False, origin: Origin = Origin.CHOSEN, against_recording: bool = False
) -> Kind:
    if origin is Origin.LADDER:
        return BOT_DUEL if against_recording else LADDER
    if against_recording:
        return LOBBY_RECORDING if origin.is_lobby else SHARED_HUNT
    if origin is Origin.LOBBY_REMATCH:
        return LOBBY_REMATCH
    if origin.is_lobby:
        return LOBBY if opponent is Opponent.DUEL else LOBBY_COMPUTER
    if origin is Origin.LEAGUE:
        return DUEL
    if in_tournament:
        return KNOCKOUT if opponent is Opponent.DUEL else RACE
    return _BY_OPPONENT.get(opponent, COMPUTER)
