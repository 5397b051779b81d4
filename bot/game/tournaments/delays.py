"""What an outage, or a change of clock, does to a tournament's times."""

from dataclasses import replace

from bot.game.tournaments.repeating import BREAK_S
from bot.game.tournaments.series import LATEST_S
from bot.game.tournaments.tournament import Stage, Tournament

LATEST_START_S = 15 * 60  # Those who came for a knockout's start will not have waited longer.
SHORTEST_NOTICE_S, DAY_S = 3600, 86_400


def after_outage(tournament: Tournament, down_since: int, now: int) -> Tournament:
    """A race or a league gets the time back. A knockout that has missed its start waits for that hour of another day.

    A series skips the editions that it has missed.
    """
    plan = tournament.plan
    if tournament.stage.is_over or plan.starts_at is None or plan.starts_at >= now:
        return tournament
    is_open = tournament.stage is Stage.OPEN
    if is_open and plan.repeat and now - plan.starts_at > max(LATEST_START_S, LATEST_S[plan.format]):
        due_at = plan.repeat.next_after(now + SHORTEST_NOTICE_S)
        skipped = replace(plan, starts_at=due_at, ends_at=None, repeat=replace(plan.repeat, due_at=due_at))
        return replace(tournament, plan=skipped)
    if tournament.is_knockout:
        if not is_open or now - plan.starts_at <= LATEST_START_S:
            return tournament
        days = (now + SHORTEST_NOTICE_S - plan.starts_at) // DAY_S + 1
        return replace(tournament, plan=replace(plan, starts_at=plan.starts_at + days * DAY_S))
    lost_since = plan.starts_at if is_open else max(down_since, plan.starts_at)
    if plan.ends_at is None or not lost_since < min(now, plan.ends_at):
        return tournament
    starts_at = now if is_open else plan.starts_at
    return replace(tournament, plan=replace(plan, starts_at=starts_at, ends_at=plan.ends_at + now - lost_since))


def after_rewind(tournament: Tournament, by_s: int) -> Tournament:
    """When the clock is set back, a running race keeps the time that it had left."""
    plan = tournament.plan
    if tournament.stage is not Stage.RUNNING or plan.ends_at is None or plan.starts_at is None:
        return tournament
    return replace(tournament, plan=replace(plan, starts_at=plan.starts_at - by_s, ends_at=plan.ends_at - by_s))


def in_server_zone(tournament: Tournament, zone: str | None, now: int) -> Tournament:
    """A series on the server's clock keeps its time of day. An edition whose new start is past keeps the old."""
    plan = tournament.plan
    if plan.repeat is None or not plan.repeat.on_server_clock or plan.repeat.zone == zone:
        return tournament
    repeat = plan.repeat.in_zone(zone)
    plan = replace(plan, repeat=repeat)
    if tournament.stage is Stage.OPEN and repeat.due_at > now:
        plan = replace(plan, starts_at=repeat.due_at, ends_at=plan.ends_at and repeat.due_at + plan.lasts_s)
    elif tournament.stage is Stage.RUNNING and plan.ends_at:
        latest_end = repeat.next_after(now + SHORTEST_NOTICE_S + BREAK_S) - BREAK_S  # Or the next would be skipped.
        plan = replace(plan, ends_at=min(plan.ends_at, latest_end))
    return replace(tournament, plan=plan)
