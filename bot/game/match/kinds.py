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
LEAGUE = Kind(two_players=True, no_hints=DUEL.no_hints, rated=True)
LOBBY = Kind(two_players=True, no_hints=DUEL.no_hints, rated=True)
RACE = Kind(no_hints=Message("There are no hints in a race."), one_try=True)

_BY_ORIGIN = {Origin.LOBBY: LOBBY, Origin.LOBBY_AS_A_GUEST: LOBBY, Origin.LEAGUE: LEAGUE}
_BY_OPPONENT = {Opponent.SOLO: SOLO, Opponent.DAILY: DAILY, Opponent.DUEL: DUEL}


def kind_of(opponent: Opponent, in_tournament: bool = False, origin: Origin = Origin.CHOSEN) -> Kind:
    if origin in _BY_ORIGIN:
        return _BY_ORIGIN[origin]
    if in_tournament:
        return KNOCKOUT if opponent is Opponent.DUEL else RACE
    return _BY_OPPONENT.get(opponent, COMPUTER)
