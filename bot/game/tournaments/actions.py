"""What a player can do about a tournament. Front ends only draw these, and the service decides again."""

from enum import StrEnum

from bot.game.tournaments.tournament import Entrant, Stage, Tournament


class EntryAction(StrEnum):
    JOIN = "join"
    LEAVE = "leave"  # Before it begins.
    QUIT = "quit"  # After that, for good.
    PLAY = "play"


def entry_actions(tournament: Tournament, entrant: Entrant | None) -> set[EntryAction]:
    """`entrant` is None for somebody who has not joined."""
    is_open, is_running, plan = tournament.stage is Stage.OPEN, tournament.stage is Stage.RUNNING, tournament.plan
    takes_latecomers = is_running and (tournament.is_race or (tournament.is_league and plan.repeat is not None))
    allowed = {
        EntryAction.JOIN: entrant is None and not plan.closed and (is_open or takes_latecomers),
        EntryAction.LEAVE: entrant is not None and is_open and not entrant.is_out,
        EntryAction.QUIT: entrant is not None and tournament.is_still_in(entrant),
        EntryAction.PLAY: entrant is not None and tournament.is_still_in(entrant) and _has_a_game(tournament, entrant),
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


def knockout_game(tournament: Tournament, entrant: Entrant) -> int | None:
    """The id of the game that their pairing is playing."""
    if (bracket := tournament.bracket) is None or entrant.seed is None or not tournament.is_still_in(entrant):
        return None
    return bracket.series[bracket.latest_pairing_of(entrant.seed)].game_id


def _has_a_game(tournament: Tournament, entrant: Entrant) -> bool:
    if tournament.is_race:
        return entrant.card.played < tournament.plan.boards
    return bool(tournament.rivals_to_play(entrant) if tournament.is_league else knockout_game(tournament, entrant))
