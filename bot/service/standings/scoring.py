"""What a finished match adds to the standings."""

from bot.game.errors import known
from bot.game.match.kinds import LADDER, RACE
from bot.game.match.states import Status
from bot.game.match.view import view_of
from bot.game.standings.ranked import why_practice
from bot.service.core.hosted import HostedMatch
from bot.service.core.periods import DAY_S, Period
from db.standings.records import Result
from db.standings.results import Addition


def counts_in_standings(match: HostedMatch) -> bool:
    """A race and the ladder have tables of their own, and their boards are no contest against anyone."""
    return match.status is Status.FINISHED and match.kind not in (RACE, LADDER)


def additions_of(match: HostedMatch, season: int | None, banned: set[int], again: bool) -> list[Addition]:
    """A banned player's games still count in their own record."""
    is_members_daily = match.day is not None and not view_of(match, 0).has_guest
    return [
        Addition(
            result,
            season=None if result.player_id in banned else season,
            standard=match.game.rules.is_standard,
            extends_streak=result.won,
            again=again,
            day_on_the_host=result.periods[-1] if is_members_daily and not again else None,
        )
        for result in results_of(match)
    ]


def results_of(match: HostedMatch) -> list[Result]:
    at = known(match.ended_at)
    periods: tuple[str, ...] = (Period.MONTH.key(at), Period.WEEK.key(at))
    if match.day is not None:  # The puzzle's own day, even when it is finished after midnight.
        periods += (Period.DAY.key(match.day * DAY_S),)
    return [
        Result(
            guild_id=match.guild_id,
            player_id=seat.player_id,
            opponent=match.opponent,
            periods=periods,
            won=match.winner == index,
            guesses=match.game.charts[index].fired.bit_count(),
            hits=match.game.charts[index].struck.bit_count(),
            sets_record=match.sets_record(index),
            at=at,
            is_practice=why_practice(view_of(match, index)) is not None,
        )
        for index, seat in enumerate(match.seats)
        if seat.player_id is not None
    ]
