"""What follows a tournament that repeats."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from bot.game.errors import NotNow
from bot.game.tournaments import league
from bot.game.tournaments.league import Earned
from bot.game.tournaments.plan import Format
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.messages import Message

LATEST_S = {Format.KNOCKOUT: 0, Format.RACE: 6 * 3600, Format.LEAGUE: 6 * 3600}  # Later than this, one is skipped.
TIME_TO_JOIN_S = 900


def with_turnout_noted(ended: Tournament) -> Tournament:
    if (repeat := ended.plan.repeat) is None:
        return ended
    was_entered = ended.stage is Stage.FINISHED and bool(ended.players)
    return replace(
        ended, plan=replace(ended.plan, repeat=replace(repeat, empty=0 if was_entered else repeat.empty + 1))
    )


def next_edition(ended: Tournament, new_id: Callable[[], int], now: int) -> Tournament | None:
    """None for one that does not repeat, or has paused."""
    plan, repeat = ended.plan, ended.plan.repeat
    if repeat is None or repeat.is_paused:
        return None
    due_at = repeat.next_after(now - LATEST_S[plan.format])
    starts_at, repeat = max(due_at, now + TIME_TO_JOIN_S), replace(repeat, due_at=due_at)
    plan = replace(plan, starts_at=starts_at, ends_at=None, closed=False, repeat=repeat, edition=plan.edition + 1)
    entrants = tuple(
        Entrant(new_id(), each.player_id, each.name, seed=seed, earned=_earned(each))
        for seed, each in enumerate(_staying_on(ended), 1)
    )
    return Tournament(new_id(), ended.guild_id, ended.channel_id, plan, entrants=entrants)


def resumed(paused: Tournament) -> Tournament:
    if (repeat := paused.plan.repeat) is None or not repeat.is_paused:
        raise NotNow(Message("That series is not paused."))
    return replace(paused, plan=replace(paused.plan, repeat=replace(repeat, empty=0)))


def _staying_on(ended: Tournament) -> list[Entrant]:
    """A league keeps whoever sank a fleet in it, the first in line for a vacancy first. The others can join again."""
    if not ended.is_league:
        return []

    def merit(entrant: Entrant) -> tuple[float, int, int]:
        earned = _earned(entrant)
        return earned.tier if earned else inf, entrant.place or 0, ended.total_of(entrant)

    def stays(entrant: Entrant) -> bool:
        has_played = entrant.points.played > 0 if entrant.points else entrant.card.sunk > 0
        return has_played or entrant.division is None

    return sorted((each for each in ended.players if each.player_id and stays(each)), key=merit)


def _earned(entrant: Entrant) -> Earned | None:
    return league.earned_by(entrant.division, entrant.movement) if entrant.division else None
