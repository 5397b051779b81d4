"""The policy of the standings: what a finished match adds to them, and how ratings move."""

from openskill.models import PlackettLuce

from bot.game.match.kinds import RACE
from bot.game.match.states import Status, other_seat
from bot.service.core.hosted import HostedMatch
from bot.service.core.periods import DAY_S, Period
from db.standings.records import RatedDuel, Result, Skill, Totals
from db.standings.results import Addition

RATED_DUELS_PER_PAIR_AND_DAY = 3
CAUTION = 3  # A rating is the estimated skill less this many standard deviations.


def counts_in_standings(match: HostedMatch) -> bool:
    """A race has a table of its own, and its boards are no contest against anyone."""
    return match.status is Status.FINISHED and match.kind is not RACE


def additions_of(match: HostedMatch, season: int | None, banned: set[int]) -> list[Addition]:
    """A banned player's games still count in their own record."""
    return [
        Addition(
            result,
            season=None if result.player_id in banned else season,
            standard=match.game.rules.is_standard,
            extends_streak=result.won,
        )
        for result in results_of(match)
    ]


def results_of(match: HostedMatch) -> list[Result]:
    at = match.ended_at or 0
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
        )
        for index, seat in enumerate(match.seats)
        if seat.player_id is not None
    ]


def rated_duel(match: HostedMatch) -> RatedDuel | None:
    if not (match.kind.rated and match.game.rules.is_standard) or match.winner is None or match.guild_id is None:
        return None
    winner_id, loser_id = match.seats[match.winner].player_id, match.seats[other_seat(match.winner)].player_id
    if winner_id is None or loser_id is None:
        return None
    at, newcomer = match.ended_at or 0, PlackettLuce().rating()
    return RatedDuel(
        game_id=match.id,
        guild_id=match.guild_id,
        winner_id=winner_id,
        loser_id=loser_id,
        at=at,
        day_started_at=Period.DAY.start(at),
        daily_limit=RATED_DUELS_PER_PAIR_AND_DAY,
        initial=Skill(newcomer.mu, newcomer.sigma),
        rate=_rate,
    )


def shown_rating(totals: Totals) -> int:
    """On a scale like chess's, where a newcomer has 1000."""
    return round(1000 + 40 * (totals.ordinal or 0))


def rating_of(skill: Skill | None) -> int:
    """As shown. Someone with no rated duel is a newcomer."""
    return shown_rating(Totals(ordinal=skill.mu - CAUTION * skill.sigma if skill else None))


def _rate(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    model = PlackettLuce()
    (won,), (lost,) = model.rate([[model.rating(*winner)], [model.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)
