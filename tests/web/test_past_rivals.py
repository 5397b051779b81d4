"""Challenging somebody whom one has played, and what two strangers then learn of each other."""

import json

import pytest

from bot.game.errors import NotNow
from bot.game.match.states import Pace, PlayerKind, Status
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL
from tests.lobby.support import EVE, FAY, hunt, played, recorded
from tests.support.games import ANN, BOB, SMALL, query, win_duel
from tests.web.support import Client, secret_in
from tests.web.test_leaks import GUEST, finished_by_link, is_headed_for_the_channel


@pytest.fixture
async def eve(sign_in):
    return await sign_in(EVE)


@pytest.fixture
async def fay(sign_in):
    return await sign_in(FAY)


@pytest.fixture
async def met(service, clock):
    """The id of Eve's and Fay's lobby duel."""
    return (await played(service, clock)).id


async def profile_of(service, reader, actor):
    return await reader.get(f"profiles/{(await service.profiles.person(player_id=actor.id)).handle}")


async def offers_in_history(client):
    return [game["challengeFrom"] for game in (await client.get("profiles/me/games"))["games"]]


async def test_a_friend_is_challenged_from_the_history_at_their_own_pace(service, ann, bob):
    await win_duel(service, ANN, BOB)
    (game_id,) = await offers_in_history(ann)
    offer = await ann.post(f"games/{game_id}/challenge")
    assert (await service.store.load(int(offer["id"]))).pace is Pace.OWN
    accepted = await bob.post(f"games/{offer['id']}/accept")
    assert accepted["status"] == "live"
    assert (await service.account.preferences(ANN)).alias not in json.dumps(accepted)


async def test_a_profile_offers_a_challenge_only_to_a_rival_from_the_lobby(service, met, eve, ann):
    await win_duel(service, ANN, FAY._replace(channel_id=ANN.channel_id, guild_id=ANN.guild_id))
    assert (await profile_of(service, eve, FAY))["challengeFrom"] == str(met)
    assert (await profile_of(service, ann, FAY))["challengeFrom"] is None
    assert (await ann.refusal(f"games/{met}/challenge"))[0] == 409


async def test_the_owner_of_a_recording_cannot_be_challenged(service, ann):
    await recorded(service, EVE)
    game_id = (await recorded(service, ANN)).id
    assert await offers_in_history(ann) == [None]
    assert (await ann.refusal(f"games/{game_id}/challenge"))[0] == 409


async def test_strangers_stay_under_their_aliases(service, met, eve, fay):
    path = f"games/{(await eve.post(f'games/{met}/challenge'))['id']}"
    shown = {EVE: [await fay.get(path), await fay.get("home")], FAY: [await eve.get(path)]}
    shown[EVE].append(await fay.post(f"{path}/accept"))
    shown[FAY].append(await eve.get(path))
    for actor, pages in shown.items():
        alias = (await service.account.preferences(actor)).alias
        for text in map(json.dumps, pages):
            assert alias in text
            assert actor.name not in text
            assert str(actor.guild_id) not in text


async def test_a_strangers_challenge_has_no_link_and_no_server(service, met, eve):
    offer = (await service.duels.rematch(EVE, met)).view
    assert offer.guild_id is None
    assert not offer.public
    assert (await eve.refusal(f"games/{offer.id}/invite"))[0] == 409


async def test_a_chosen_stranger_moves_no_rating_and_leaves_no_recording(service, met):
    async def stored():
        return [await query(service, f"SELECT count(*) FROM {table}") for table in ("rating_changes", "recordings")]

    before, game_id = await stored(), (await service.duels.rematch(EVE, met)).view.id
    await service.duels.rematch(FAY, met)
    await hunt(service, FAY, game_id)
    assert (await hunt(service, EVE, game_id, misses=5)).status is Status.FINISHED
    assert await stored() == before


async def test_a_rematch_does_not_keep_its_players_out_of_the_lobby(service, met):
    await service.duels.rematch(EVE, met)
    game_id = (await service.duels.rematch(FAY, met)).view.id
    assert (await service.lobby.search(FAY)).view.id != game_id


@pytest.mark.parametrize("obstacle", ["block", "ban"])
async def test_a_block_or_a_ban_holds_both_ways_and_is_not_told(service, met, obstacle):
    await (service.safety.block(FAY, met) if obstacle == "block" else service.safety.ban(FAY.id))
    with pytest.raises(NotNow, match="cannot play that player again"):
        await service.duels.rematch(EVE, met)
    with pytest.raises(NotNow):
        await service.duels.rematch(FAY, met)


async def test_a_ban_stops_a_challenge_that_is_open(service, met):
    offer = (await service.duels.rematch(EVE, met)).view
    await service.safety.ban(EVE.id)
    with pytest.raises(NotNow, match="cannot play that player again"):
        await service.duels.accept(FAY, offer.id)


async def test_a_stranger_who_was_declined_cannot_ask_again_but_can_be_asked(service, met):
    await service.duels.decline(FAY, (await service.duels.rematch(EVE, met)).view.id)
    with pytest.raises(NotNow, match="asked that player already"):
        await service.duels.rematch(EVE, met)
    assert (await service.duels.rematch(FAY, met)).view.status is Status.CHALLENGE


async def test_an_open_challenge_to_a_friend_does_not_give_away_their_alias(service, met):
    await service.duels.challenge(EVE, SMALL, invited=FAY.person)
    assert (await service.duels.rematch(EVE, met)).view.status is Status.CHALLENGE


async def test_an_outsiders_challenge_posts_nothing(service):
    offer = await service.duels.rematch(GUEST, await finished_by_link(service, GUEST), is_rival_away=True)
    assert not await is_headed_for_the_channel(service, offer.view.id)


async def test_a_guest_who_signs_in_during_a_rematch_stays_a_stranger(service, clock, address, http):
    guest = Actor(1 << 40, "Gil", NO_CHANNEL, kind=PlayerKind.GUEST)
    session = await service.sign_in.admit(guest)
    offer = await service.duels.rematch(guest, (await played(service, clock, loser=guest)).id)
    await service.sign_in.enter(secret_in(await service.sign_in.new_link(ANN)), session)
    fay = Client(address, http)
    await fay.enter(await service.sign_in.new_link(FAY))
    assert (await service.account.preferences(ANN)).alias in (await fay.get(f"games/{offer.view.id}"))["title"]
