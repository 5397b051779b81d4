"""Which duels are rated, and storing what they change."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.kinds import LOBBY_COMPUTER, LOBBY_REMATCH
from bot.game.match.states import PlayerKind, other_seat
from bot.game.match.view import MatchView
from bot.game.standings.ranked import Unranked, why_practice
from bot.game.standings.rating import DUELS_TO_BE_SURE, NEWCOMER, after_duel, after_recorded_duel
from bot.game.training.puzzles import Rating
from bot.service.accounts.usage_marks import rated_before_being_forgotten
from bot.service.core.hosted import HostedMatch, hosted_view
from bot.service.core.periods import DAY_S, Period
from bot.service.core.views import HostedView
from bot.service.servers.bans import banned_among
from db.standings.ratings import lock_skills, rated_rivals, read_skills, store_rating_changes, store_skills
from db.standings.records import HOST, RatedDuel, RatingChange, Skill, Totals
from db.standings.results import current_seasons

RATED_DUELS_PER_PAIR_AND_DAY = 3
FIRST_SKILL = Skill(*NEWCOMER)


class Unrated(Enum):
    RULES = auto()
    NO_TABLE = auto()
    GUEST = auto()
    BANNED = auto()
    ENOUGH_TODAY = auto()
    NO_RECORDING = auto()
    CHOSEN_RIVAL = auto()


class Stakes(NamedTuple):
    unrated: Unrated | None
    ratings: dict[int, Totals]  # By player.


def shown_rating(totals: Totals) -> int:
    return round(NEWCOMER.points if totals.mu is None else totals.mu)


def table_of(game: HostedMatch | HostedView) -> int | None:
    """Whose rating it moves: its server's, or the host's."""
    return HOST if game.from_lobby else game.guild_id


async def ratings_of(connection: AsyncConnection, table: int, player_ids: Collection[int]) -> dict[int, Totals]:
    """Somebody with no rated duel is a newcomer."""
    skills = dict.fromkeys(player_ids, FIRST_SKILL) | await read_skills(connection, table, player_ids)
    return {player_id: Totals(mu=each.mu, sure=each.sure, duels=each.duels) for player_id, each in skills.items()}


async def lobby_rating(connection: AsyncConnection, player_id: int | None) -> int:
    """Somebody who has been forgotten is a newcomer too."""
    if player_id is None:
        return shown_rating(Totals())
    return shown_rating((await ratings_of(connection, HOST, [player_id]))[player_id])


async def stakes_of(connection: AsyncConnection, view: HostedView, now: int) -> Stakes:
    if unrated := await _why_unrated(connection, view, now):
        return Stakes(unrated, {})
    return Stakes(None, await ratings_of(connection, table_of(view) or HOST, _player_ids(view)))


async def rate(match: HostedMatch, connection: AsyncConnection) -> None:
    if match.winner is None:
        return
    view, at = hosted_view(match, match.winner), match.ended_at or match.created_at
    winner, loser = match.seats[match.winner], match.seats[other_seat(match.winner)]
    recording = winner.recording or loser.recording
    player_ids = [seat.player_id for seat in (winner, loser) if seat.player_id]
    if (len(player_ids) < 2 and recording is None) or await _why_unrated(connection, view, at):
        return
    duel = RatedDuel(match.id, table_of(match) or HOST, player_ids, at)
    season = (await current_seasons(connection, {duel.guild_id}))[duel.guild_id]
    before = await lock_skills(connection, duel, season, FIRST_SKILL)
    if await _have_had_enough(connection, player_ids, at):  # Again, now that no other duel can slip in.
        return
    ratings = [Rating(skill.mu, skill.sigma) for skill in before]
    if recording and recording.rating is not None:
        moved = [after_recorded_duel(ratings[0], recording.rating, won=winner.recording is None)]
    else:
        moved = list(after_duel(*ratings, thrown=why_practice(view) is Unranked.THROWN))
    after = list(map(_moved_to, before, moved))
    await store_skills(connection, duel, season, after)
    changes = (RatingChange(round(old.mu), round(new.mu)) for old, new in zip(before, after, strict=True))
    await store_rating_changes(connection, match.id, dict(zip(player_ids, changes, strict=True)))


def _moved_to(skill: Skill, rating: Rating) -> Skill:
    has_moved = rating.points != skill.mu  # A thrown duel leaves its winner's rating alone, and is not counted.
    duels = skill.duels + 1 if has_moved else skill.duels
    return Skill(*rating, duels, sure=duels >= DUELS_TO_BE_SURE)


async def _why_unrated(connection: AsyncConnection, view: HostedView, now: int) -> Unrated | None:
    player_ids, table = _player_ids(view), table_of(view)
    if view.kind is LOBBY_COMPUTER:
        return Unrated.NO_RECORDING
    if view.kind is LOBBY_REMATCH:
        return Unrated.CHOSEN_RIVAL
    if not view.rules.is_standard:
        return Unrated.RULES
    if any(seat.recording and seat.recording.rating is None for seat in view.seats):
        return Unrated.GUEST
    if view.has_guest or any(seat.person and seat.person.kind is not PlayerKind.DISCORD for seat in view.seats):
        return Unrated.GUEST
    if table is None:
        return Unrated.NO_TABLE
    if await banned_among(connection, table, player_ids):
        return Unrated.BANNED
    if await _have_had_enough(connection, player_ids, now):
        return Unrated.ENOUGH_TODAY
    return None


async def _have_had_enough(connection: AsyncConnection, player_ids: Sequence[int], now: int) -> bool:
    if len(player_ids) < 2:
        return False
    one_id, other_id = player_ids
    today = (await rated_rivals(connection, one_id, Period.DAY.start(now))).count(other_id)
    today += await rated_before_being_forgotten(connection, one_id, other_id, now // DAY_S)
    return today >= RATED_DUELS_PER_PAIR_AND_DAY


def _player_ids(view: MatchView) -> list[int]:
    return [seat.player_id for seat in view.seats if seat.player_id]
