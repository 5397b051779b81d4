"""The one list of what belongs to a person. Signing in and erasure both follow it.

What hangs from a seat, such as its ships, shots and review, goes wherever the seat goes.
"""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts import merging
from db.accounts.merging import Handover, Identity, drop, move
from db.accounts.tables import web_keys, web_watchers
from db.bots.tables import bots, ladder_boards, ladder_runs
from db.duels.tables import invitations
from db.jobs.tables import jobs
from db.live.tables import private_boards, reactions
from db.lobby.tables import blocks, offers, recorded_duels, recordings, reports
from db.party.tables import party_attendees
from db.play.tables import on_screen, players, seats
from db.servers.tables import bans
from db.standings.tables import rating_changes, ratings, standard_standings, standings, usage_marks
from db.tournaments.tables import entrants, role_holders
from db.training.tables import achievement_scans, achievements, open_retries, puzzle_standings, puzzle_tries, solvers


class Erasure(Enum):
    DELETES_THE_ROW = auto()
    EMPTIES_THE_COLUMN = auto()  # The row is part of somebody else's history.
    KEEPS_IT = auto()  # A keyed hash, so that being forgotten lifts no block, ban or limit.


class Belonging(NamedTuple):
    column: sa.Column[Any]
    sign_in: Callable[[AsyncConnection, Handover], Awaitable[None]]
    erasure: Erasure = Erasure.DELETES_THE_ROW
    digest: sa.Column[Any] | None = None  # A keyed hash of the same person, in the same row.
    is_a_digest: bool = False

    def value_for(self, person: Identity) -> int | str:
        return person.lobby_digest if self.is_a_digest else person.id


BELONGINGS = (
    # Games, with their unseen endings, and the ways into them.
    Belonging(seats.c.player_id, merging.move_seats, Erasure.EMPTIES_THE_COLUMN),
    Belonging(party_attendees.c.player_id, merging.move_attendance),
    Belonging(invitations.c.player_id, move),
    Belonging(on_screen.c.player_id, move),
    Belonging(private_boards.c.player_id, drop),
    Belonging(reactions.c.player_id, move),
    Belonging(jobs.c.player_id, drop),
    # The lobby. An offer ends, or its owner could be paired with it.
    Belonging(offers.c.player_id, drop, digest=offers.c.digest),
    Belonging(recordings.c.owner_id, merging.move_recordings, digest=recordings.c.digest),
    Belonging(recorded_duels.c.owner_id, move, Erasure.EMPTIES_THE_COLUMN),
    Belonging(blocks.c.player_id, move),
    Belonging(blocks.c.digest, merging.move_blocks_against, Erasure.KEEPS_IT, is_a_digest=True),
    Belonging(reports.c.reporter_id, move),
    Belonging(reports.c.player_id, merging.move_reports_about),
    Belonging(bans.c.player_id, merging.move_bans, Erasure.EMPTIES_THE_COLUMN, digest=bans.c.digest),
    # A guest's only mark is for abandoning duels. The others need a server, a rating or an erasure.
    Belonging(usage_marks.c.digest, merging.add_marks, Erasure.KEEPS_IT, is_a_digest=True),
    # Standings and tournaments.
    Belonging(standings.c.player_id, merging.add_totals),
    Belonging(standard_standings.c.player_id, merging.add_totals),
    Belonging(ratings.c.player_id, move),
    Belonging(rating_changes.c.player_id, move),
    Belonging(entrants.c.player_id, partial(move, one_for_each=["tournament_id"]), Erasure.EMPTIES_THE_COLUMN),
    Belonging(role_holders.c.player_id, move),
    # Training.
    Belonging(solvers.c.player_id, merging.merge_solvers),
    Belonging(puzzle_tries.c.player_id, merging.move_puzzle_tries),
    Belonging(puzzle_standings.c.player_id, move),
    Belonging(open_retries.c.player_id, move),
    Belonging(achievements.c.player_id, move),
    Belonging(achievement_scans.c.player_id, merging.scan_again),
    # Bots, which no guest has. `erase_player` erases a person's bots before the person.
    Belonging(ladder_boards.c.player_id, drop),
    Belonging(ladder_runs.c.player_id, drop),
    Belonging(bots.c.player_id, drop),
    Belonging(bots.c.owner_id, move),
    # The site, and last the row that all the others refer to.
    Belonging(web_keys.c.player_id, drop),
    Belonging(web_watchers.c.player_id, drop),
    Belonging(players.c.id, merging.keep_language),
)


async def hand_over(connection: AsyncConnection, guest: Identity, account: Identity) -> None:
    """Where both have a row and only one fits, the account's stays, and the guest's is erased with the guest."""
    for belonging in BELONGINGS:
        handover = Handover(belonging.column, belonging.value_for(guest), belonging.value_for(account), account)
        await belonging.sign_in(connection, handover)


async def erase_belongings(connection: AsyncConnection, player_id: int) -> None:
    for belonging in BELONGINGS:
        column = belonging.column
        if belonging.erasure is Erasure.DELETES_THE_ROW:
            await connection.execute(column.table.delete().where(column == player_id))
        elif belonging.erasure is Erasure.EMPTIES_THE_COLUMN:
            await connection.execute(column.table.update().where(column == player_id).values({column: None}))
