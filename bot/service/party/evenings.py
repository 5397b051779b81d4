"""Finds where an evening of parties has got to, and who can keep their seat."""

from collections.abc import Sequence
from functools import partial

from bot.game.match.states import Seat, Status, Visibility
from bot.game.party import evening
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedParty
from bot.service.core.mapping import person_from
from bot.service.core.store import Store
from bot.service.live.private_boards import private_boards_job
from bot.service.lobby.blocks import is_blocked
from db.accounts.players import read_player
from db.live.private_boards import hand_on_private_boards
from db.play.games import unfinished_games

MAX_PARTIES = 5  # Unfinished, for each player.


async def parties_from(store: Store, party: HostedParty) -> list[HostedParty]:
    """That party, and those that followed it in the same evening."""
    parties = [party]
    while party.rematch_id and (later := await store.load_party(party.rematch_id)) and _continues(party, later):
        parties.append(party := later)
    return parties


async def latest_party(store: Store, party: HostedParty) -> HostedParty:
    return (await parties_from(store, party))[-1]


def has_same_audience(party: HostedParty, other: HostedParty) -> bool:
    return (party.guild_id, is_posted(party)) == (other.guild_id, is_posted(other))


def is_posted(party: HostedParty) -> bool:
    return Visibility.AUDIENCE in party.visibility


async def table_after(store: Store, party: HostedParty, seated: HostedParty) -> list[Seat]:
    """Those who stay, and then those who wait. Nobody is put beside somebody with whom they have a block."""
    candidates = evening.staying(party)
    for each in evening.waiting(party):
        player = await read_player(store.database, player_id=each.player_id)
        if player and each.player_id not in [seat.player_id for seat in candidates]:
            candidates.append(Seat(person_from(player), by_link=each.by_link))
    company = {seat.person.id for seat in seated.seats if seat.person}
    table = []
    for seat in candidates:
        if seat.person and (seat.person.id in company or await _may_sit(store, seated, seat.person.id, company)):
            company.add(seat.person.id)
            table.append(seat)
    return table


def leading_on(old: HostedParty, new: HostedParty, player_ids: Sequence[int], now: int) -> list[SideEffect]:
    """Turns those players' private boards in Discord into boards of the new party."""
    if not is_posted(new):
        return []
    hand_on = partial(hand_on_private_boards, old_id=old.id, new_id=new.id, player_ids=player_ids)
    return [hand_on, private_boards_job(new, now)]


def _continues(party: HostedParty, later: HostedParty) -> bool:
    """Once a party has begun away from the channel, it is its own players' affair."""
    is_within_reach = later.status is Status.CHALLENGE or has_same_audience(party, later)
    return is_within_reach and evening.goes_on(party, later.created_at)


async def _may_sit(store: Store, party: HostedParty, player_id: int, company: set[int]) -> bool:
    if await store.servers.is_banned(party.guild_id, player_id) or await is_blocked(store, player_id, company):
        return False
    return len(await unfinished_games(store.database, player_id, parties=True)) < MAX_PARTIES
