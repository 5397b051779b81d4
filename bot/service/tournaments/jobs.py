"""A tournament's jobs. Each looks at how things stand when it runs, so one run serves any number of causes."""

from bot.game.tournaments.tournament import Tournament
from db.core.records import Job

ADVANCE_JOB, STANDING_JOB, ANNOUNCE_JOB = "tournament", "tournament standing", "tournament announcement"
COPY = ":copy"
REDRAW_EVERY_S = 3  # Discord allows a channel about one edit a second.


def advance_job(tournament_id: int, guild_id: int | None, due_at: int) -> Job:
    return Job(ADVANCE_JOB, str(tournament_id), due_at, guild_id)


def standing_job(tournament_id: int, guild_id: int | None, now: int) -> Job:
    """Due at the next of evenly spaced times, so that a stream of changes cannot put it off for ever."""
    return Job(STANDING_JOB, str(tournament_id), now - now % REDRAW_EVERY_S + REDRAW_EVERY_S, guild_id)


def announcement_job(tournament: Tournament, now: int) -> Job:
    """A later one replaces any that is still unsent."""
    return Job(ANNOUNCE_JOB, str(tournament.id), now, tournament.guild_id, {"stage": tournament.stage})


def copy_job(tournament: Tournament, now: int) -> Job:
    """For the server's channel of announcements. It is a job of its own, so that neither channel holds up the other."""
    return announcement_job(tournament, now)._replace(key=f"{tournament.id}{COPY}")
