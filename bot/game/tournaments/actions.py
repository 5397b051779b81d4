"""What a player can do about a tournament. Front ends only draw these, and the service decides again."""

from enum import StrEnum

from bot.game.tournaments.tournament import Entrant, Stage, Tournament


class EntryAction(StrEnum):
    JOIN = "join"
    LEAVE = "leave"  # Before it begins.
    QUIT = "quit"  # After that, for good.
    PLAY = "play"


def entry_actions(tournament: Tournament, entrant: Entrant | None) -> set[EntryAction]:
    """`entrant` is None for somebody who has not joined. Once a race or a league is running, they join by playing."""
    is_open, may_join = tournament.stage is Stage.OPEN, entrant is None and not tournament.plan.closed
    takes_latecomers = tournament.stage is Stage.RUNNING and not tournament.is_knockout
    allowed = {
        EntryAction.JOIN: may_join and is_open,
        EntryAction.LEAVE: entrant is not None and is_open and not entrant.is_out,
        EntryAction.QUIT: entrant is not None and tournament.is_still_in(entrant),
        EntryAction.PLAY: _has_a_game(tournament, entrant) if entrant else may_join and takes_latecomers,
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


def knockout_game(tournament: Tournament, entrant: Entrant) -> int | None:
    """The id of the game that their pairing is playing."""
    if (bracket := tournament.bracket) is None or entrant.seed is None or not tournament.is_still_in(entrant):
        return None
    return bracket.series[bracket.latest_pairing_of(entrant.seed)].game_id


def _has_a_game(tournament: Tournament, entrant: Entrant) -> bool:
    return bool(knockout_game(tournament, entrant) if tournament.is_knockout else tournament.boards_left(entrant))
