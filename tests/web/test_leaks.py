"""What a shared game gives away, what an outsider can cause or learn, and what a block stops."""

import json
from dataclasses import replace

import pytest

from bot.chat.board.screens import shared_result
from bot.chat.duels.screens import private_lines
from bot.chat.play.inbox_screens import game_entry
from bot.game.errors import NotNow
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.states import Ending, PlayerKind, Status
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL
from bot.service.live.public_boards import board_for
from bot.web.core.site import Access
from tests.lobby.support import EVE, FAY, played
from tests.support.games import ANN, BOB, CHANNEL, GUILD, SMALL, query, run_clock, win_duel
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone()

GUEST = Actor(50, "Gus", NO_CHANNEL, kind=PlayerKind.GUEST)
EVE_ON_THE_PAGE = EVE._replace(channel_id=NO_CHANNEL)
OUTSIDERS = pytest.mark.parametrize("outsider", [GUEST, EVE_ON_THE_PAGE], ids=["guest", "another server"])


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


async def games_on_profile(service, visitor, actor):
    handle = (await service.profiles.person(player_id=actor.id)).handle
    return (await visitor.get(f"profiles/{handle}/games"))["games"]


async def usual_aliases_in(service, shown):
    aliases = [(await service.account.preferences(actor)).alias for actor in (EVE, FAY)]
    return [alias for alias in aliases if alias in json.dumps(shown)]


async def accepted_by_link(service, outsider):
    """Ann's duel, posted in her channel."""
    view = (await service.duels.challenge(ANN, SMALL)).view
    await service.boards.note_board(view, ANN.channel, 5)
    return await service.invitations.accept(outsider, await service.invitations.create(ANN, view.id))


async def begun_by_link(service, outsider):
    game_id = await accepted_by_link(service, outsider)
    for actor in (ANN, outsider):
        await service.duels.ready(actor, game_id)
    return game_id


async def finished_by_link(service, outsider):
    game_id = await begun_by_link(service, outsider)
    first = (await service.store.load(game_id)).game.turn
    for actor in (outsider, ANN) if first else (ANN, outsider):
        await service.games.fire(actor, "1,1", game_id)
    await service.games.resign(outsider, game_id)
    return game_id


async def party_with(service, outsider):
    """Ann's, posted in her channel, and over."""
    view = await service.parties.gather(ANN)
    await service.party_messages.note(view, ANN.channel, 5, None)
    await service.invitations.accept(outsider, await service.invitations.create(ANN, view.id))
    await service.parties.change_computers(ANN, view.id, add=True)
    await service.parties.start(ANN, view.id)
    party = await service.store.load_party(view.id)
    seats = tuple(replace(seat, rank=1, aim=()) for seat in party.seats)
    over = replace(party, seats=seats, status=Status.FINISHED, ending=Ending.SUNK, ended_at=service.store.now())
    await service.store.save([(party, over)])
    return view.id


async def is_headed_for_the_channel(service, game_id):
    payloads = await query(service, f"SELECT CAST(payload AS TEXT) FROM jobs WHERE game_id = {game_id}")
    places = [json.loads(payload) or {} for (payload,) in payloads]
    return any(CHANNEL in (place.get("post_in"), place.get("channel_id")) for place in places)


async def test_a_shared_duel_is_on_nobodys_public_profile(service, ann, stranger):
    await ann.post(f"games/{(await win_duel(service, ANN, BOB)).id}/share")
    assert await games_on_profile(service, stranger, ANN) == []
    assert await games_on_profile(service, stranger, BOB) == []


async def test_a_party_among_friends_is_on_nobodys_public_profile(service, stranger):
    await party_with(service, GUEST)
    assert await games_on_profile(service, stranger, ANN) == []


async def test_either_player_closes_a_link_and_the_way_to_play_against_it(service, ann, bob, sign_in):
    path, eve = f"games/{(await win_duel(service, ANN, BOB)).id}", await sign_in(EVE)
    await ann.post(f"{path}/share")
    assert (await eve.get(path))["tally"]
    assert (await eve.refusal(f"{path}/unshare"))[0] == 409
    await bob.post(f"{path}/unshare")
    assert (await eve.refusal(path, "GET"))[0] == 409
    assert (await eve.refusal(f"{path}/against/0"))[0] == 409


async def test_a_shared_lobby_game_leads_to_nobodys_usual_alias(service, clock, sign_in, ann):
    path, fay = f"games/{(await played(service, clock)).id}", await sign_in(FAY)
    await fay.post(f"{path}/share")
    game = await ann.get(path)
    assert await usual_aliases_in(service, game) == []
    assert game["profiles"] == []
    assert await games_on_profile(service, ann, FAY) == []
    await fay.post(f"{path}/unshare")
    assert (await ann.refusal(path, "GET"))[0] == 409


async def test_a_shared_lobby_hunt_is_played_against_under_a_one_off_alias(service, clock, sign_in, ann):
    path = f"games/{(await played(service, clock)).id}"
    await (await sign_in(FAY)).post(f"{path}/share")
    assert await usual_aliases_in(service, await ann.post(f"{path}/against/1")) == []


async def test_a_shared_duel_against_a_recording_hides_its_owners_alias(service, clock, ann, stranger):
    await played(service, clock)
    game_id = (await service.lobby.search(ANN)).view.id
    await service.games.fire(ANN, "1,1", game_id)
    await service.games.resign(ANN, game_id)
    await ann.post(f"games/{game_id}/share")
    assert await usual_aliases_in(service, await stranger.get(f"games/{game_id}")) == []


async def test_a_lobby_result_posted_in_a_channel_hides_the_rivals_alias(service, clock):
    assert await usual_aliases_in(service, shared_result(await played(service, clock), None).blocks) == []


async def test_a_one_off_alias_does_not_follow_from_the_public_handle(service):
    await win_duel(service, ANN, BOB)
    ann, bob = [replace(await service.profiles.person(player_id=each.id), handle=7) for each in (ANN, BOB)]
    assert [ann.as_a_stranger(game).name for game in (1, 2)] != [bob.as_a_stranger(game).name for game in (1, 2)]


@OUTSIDERS
async def test_an_outsiders_rematch_posts_nothing_and_waits_for_the_member(service, outsider):
    game_id = await finished_by_link(service, outsider)
    offered = (await service.duels.rematch(outsider, game_id)).view
    assert not await is_headed_for_the_channel(service, offered.id)
    assert [view.id for view in await service.games.inbox(ANN)] == [offered.id]
    assert (await service.duels.rematch(ANN, game_id)).view.status is Status.PLACING


@OUTSIDERS
async def test_a_members_rematch_is_posted_and_leaves_the_rival_outside(service, outsider):
    game_id = await finished_by_link(service, outsider)
    offered = (await service.duels.rematch(ANN._replace(channel_id=NO_CHANNEL), game_id)).view
    assert await is_headed_for_the_channel(service, offered.id)
    await service.boards.note_board(offered, ANN.channel, 6)
    assert (await service.duels.rematch(outsider, game_id)).view.channel_id == NO_CHANNEL


@OUTSIDERS
async def test_an_outsiders_own_pace_duel_calls_nobody_in_the_channel(service, clock, outsider):
    game_id = await accepted_by_link(service, outsider)
    await service.duels.ready(outsider, game_id)
    await run_clock(service, clock, 16 * 60)
    begun = (await service.duels.play_at_own_pace(outsider, game_id)).view
    assert begun.presences[0].channel_id == NO_CHANNEL
    assert (await service.duels.play_at_own_pace(ANN, game_id)).view.channel_id == CHANNEL


@OUTSIDERS
async def test_an_outsiders_next_party_is_posted_once_a_member_joins(service, outsider):
    party_id = await party_with(service, outsider)
    offered = (await service.parties.again(outsider, party_id)).view
    assert not await is_headed_for_the_channel(service, offered.id)
    await service.parties.again(ANN._replace(interaction_id=9), party_id)
    assert await is_headed_for_the_channel(service, offered.id)
    assert len((await service.parties.in_public(offered.id)).players) == 3


async def test_blocking_a_guest_declines_their_rematch_and_stops_the_next(service, ann):
    game_id = await finished_by_link(service, GUEST)
    offered = (await service.duels.rematch(GUEST, game_id)).view
    assert "report" in (await ann.get(f"games/{game_id}"))["actions"]
    await ann.post(f"games/{game_id}/block")
    assert (await service.store.load(offered.id)).ending is Ending.DECLINED
    with pytest.raises(NotNow, match="blocked"):
        await service.duels.rematch(GUEST, game_id)


async def test_a_block_stops_challenges_and_invitations_until_it_is_lifted(service):
    game_id = (await service.duels.challenge(BOB, SMALL, invited=ANN.person)).view.id
    assert Action.REPORT in allowed_actions((await service.games.read(ANN, game_id)).view)
    await service.safety.block(ANN, game_id)
    with pytest.raises(NotNow, match="blocked"):
        await service.duels.challenge(BOB, SMALL, invited=ANN.person)
    for host, invited in ((ANN, BOB), (BOB, ANN)):
        for waiting in ((await service.duels.challenge(host, SMALL)).view, await service.parties.gather(host)):
            with pytest.raises(NotNow, match="blocked"):
                await service.invitations.accept(invited, await service.invitations.create(host, waiting.id))
    await service.safety.unblock_everybody(ANN.id)
    assert (await service.duels.challenge(BOB, SMALL, invited=ANN.person)).view.status is Status.CHALLENGE


async def test_somebody_from_another_server_is_shown_no_id(service):
    game_id = await begun_by_link(service, EVE_ON_THE_PAGE)
    if (await service.store.load(game_id)).game.turn == 0:
        await service.games.fire(ANN, "1,1", game_id)
    own_turn = (await service.games.read(EVE, game_id)).view
    anns_turn = (await service.games.fire(EVE_ON_THE_PAGE, "1,1", game_id)).view
    for view in (own_turn, anns_turn):
        board = board_for(view, await service.boards.of(view))
        shown = " ".join([game_entry(view, board, EVE.channel_id).where, *private_lines(view, board)])
        assert str(GUILD) not in shown
        assert f"<#{CHANNEL}>" not in shown
        assert f"<@{ANN.id}>" not in shown


async def test_a_member_who_accepts_by_link_is_led_to_the_board(service):
    bob = BOB._replace(channel_id=NO_CHANNEL)
    view = (await service.games.read(bob, await begun_by_link(service, bob))).view
    assert board_for(view, await service.boards.of(view)).channel_id == CHANNEL
