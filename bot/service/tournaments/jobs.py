"""A tournament's jobs. Each looks at how things stand when it runs, so one run serves any number of causes."""

from bot.game.tournaments.tournament import Stage, Tournament
from bot.service.live.public_boards import BOARD_JOB
from db.core.records import Job

ADVANCE_JOB, ANNOUNCE_JOB = "tournament", "tournament announcement"
CALL_JOB, EVENT_JOB, ROLE_JOB = "tournament call", "server event", "role"
REMINDER_S, AFTER_THE_ANNOUNCEMENT_S, LOOK_AT_RESULTS_EVERY_S = 1800, 2, 10
COPY = ":copy"
OF_A_TOURNAMENT = "tournament:"  # Begins the key of a board job that is for a standing, and not for a game.

ON_TIME_WITHIN_S = 120  # A start so near to the one in the server's list of events leaves that as it is.
REDRAW_EVERY_S = 3  # Discord allows a channel about one edit a second.


def advance_job(tournament_id: int, guild_id: int | None, due_at: int) -> Job:
    return Job(ADVANCE_JOB, str(tournament_id), due_at, guild_id)


def standing_job(tournament_id: int, guild_id: int | None, now: int) -> Job:
    """Due at the next of evenly spaced times, so that a stream of changes cannot put it off for ever."""
    due_at = now - now % REDRAW_EVERY_S + REDRAW_EVERY_S
    return Job(BOARD_JOB, f"{OF_A_TOURNAMENT}{tournament_id}", due_at, guild_id)


def announcement_job(tournament: Tournament, now: int) -> Job:
    """A later one replaces any that is still unsent."""
    return Job(ANNOUNCE_JOB, str(tournament.id), now, tournament.guild_id, {"stage": tournament.stage, "at": now})


def copy_job(tournament: Tournament, now: int) -> Job:
    """For the server's channel of announcements. It is a job of its own, so that neither channel holds up the other."""
    return announcement_job(tournament, now)._replace(key=f"{tournament.id}{COPY}")


def call_job(tournament: Tournament, due_at: int) -> Job:
    """Tells the entrants that it is about to start, or has. In a league, that it will soon end."""
    payload = {"stage": tournament.stage, "starts_at": tournament.plan.starts_at, "at": due_at}
    return Job(CALL_JOB, str(tournament.id), due_at, tournament.guild_id, payload)


def event_job(tournament: Tournament, now: int) -> Job:
    return Job(EVENT_JOB, str(tournament.id), now, tournament.guild_id)


def role_job(guild_id: int, role_id: int, player_id: int, now: int, *, give: bool) -> Job:
    """A later one for the same member and role replaces it."""
    return Job(ROLE_JOB, f"{role_id}:{player_id}", now, guild_id, {"give": give})


def scheduling(tournament: Tournament, now: int) -> list[Job]:
    """For one that has just been opened or moved."""
    jobs, starts_at = [standing_job(tournament.id, tournament.guild_id, now)], tournament.plan.starts_at
    if tournament.due_at:
        jobs.append(advance_job(tournament.id, tournament.guild_id, tournament.due_at))
    if starts_at:
        jobs.append(event_job(tournament, now))
    if starts_at and starts_at - REMINDER_S > now and not tournament.is_league:
        jobs.append(call_job(tournament, starts_at - REMINDER_S))
    return jobs


def rescheduling(tournament: Tournament, now: int) -> list[Job]:
    """For one whose start or deadline has changed though no organiser edited it."""
    if starts_later(tournament, now):
        return scheduling(tournament, now)
    jobs = [advance_job(tournament.id, tournament.guild_id, now), standing_job(tournament.id, tournament.guild_id, now)]
    return [*jobs, event_job(tournament, now)] if tournament.event_id else jobs


def starts_later(tournament: Tournament, now: int) -> bool:
    starts_at = tournament.plan.starts_at
    return tournament.stage is Stage.OPEN and starts_at is not None and starts_at > now


def starting(tournament: Tournament, now: int) -> list[Job]:
    """A league begins in silence, since it lasts for days. A knockout begins with its pairings' mentions."""
    if tournament.is_league:
        return [call_job(tournament, tournament.plan.reminder_at or now)]
    call = call_job(tournament, now + AFTER_THE_ANNOUNCEMENT_S)
    return [call] if tournament.is_knockout else [announcement_job(tournament, now), call]


def soon(now: int) -> int:
    """For a job that a stream of results makes due again and again."""
    return now - now % LOOK_AT_RESULTS_EVERY_S + LOOK_AT_RESULTS_EVERY_S
