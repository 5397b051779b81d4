"""Who may say something, who hears it, and how long it is kept."""

import pytest

from bot.game.errors import NotNow
from bot.game.reactions import BETWEEN_REACTIONS_S, MOST_REACTIONS, Reaction
from tests.lobby.support import GUS, played
from tests.party.support import play_out, started
from tests.support.games import ANN, BOB, CAT, SMALL, query, start_duel, successes, water_cells


@pytest.fixture
async def duel(service):
    game_id, *_ = await start_duel(service)
    return game_id


async def heard_by(service, actor, game_id):
    return [(said.seat, said.reaction) for said in (await service.reactions.conversation(actor.id, game_id)).said]


async def test_a_rival_hears_the_latest_of_each_player_in_order(service, clock, duel):
    for actor, reaction in ((ANN, Reaction.GOOD_LUCK), (BOB, Reaction.THANKS), (ANN, Reaction.OOPS)):
        await service.reactions.say(actor, duel, reaction)
        clock.advance(BETWEEN_REACTIONS_S)
    assert await heard_by(service, BOB, duel) == [(1, Reaction.THANKS), (0, Reaction.OOPS)]


async def test_a_second_reaction_must_wait(service, clock, duel):
    await service.reactions.say(ANN, duel, Reaction.OOPS)
    clock.advance(BETWEEN_REACTIONS_S - 1)
    with pytest.raises(NotNow, match="Wait a few seconds"):
        await service.reactions.say(ANN, duel, Reaction.OOPS)


async def test_one_game_allows_only_so_many(service, clock, duel):
    for _ in range(MOST_REACTIONS):
        await service.reactions.say(ANN, duel, Reaction.OOPS)
        clock.advance(BETWEEN_REACTIONS_S)
    with pytest.raises(NotNow, match="as much as one game allows"):
        await service.reactions.say(ANN, duel, Reaction.OOPS)


async def test_two_processes_share_the_limit(service, second_service, duel):
    sayings = (each.reactions.say(ANN, duel, Reaction.OOPS) for each in (service, second_service))
    assert len(await successes(*sayings)) == 1


async def test_an_onlooker_neither_speaks_nor_hears(service, duel):
    with pytest.raises(NotNow, match="Only the players"):
        await service.reactions.say(CAT, duel, Reaction.OOPS)
    with pytest.raises(NotNow, match="Only the players"):
        await heard_by(service, CAT, duel)


async def test_a_challenge_carries_no_reaction(service):
    challenge = (await service.duels.challenge(ANN, SMALL, 600, BOB.person)).view
    with pytest.raises(NotNow, match="nobody in that game"):
        await service.reactions.say(ANN, challenge.id, Reaction.GOOD_LUCK)


async def test_a_recording_hears_nothing(service, clock):
    await played(service, clock)
    view = (await service.lobby.search(GUS)).view
    assert view.rival.recording
    with pytest.raises(NotNow, match="nobody in that game"):
        await service.reactions.say(GUS, view.id, Reaction.GOOD_GAME)


async def test_computers_hear_nothing(service):
    party_id = await started(service, [ANN], computers=2)
    with pytest.raises(NotNow, match="nobody in that game"):
        await service.reactions.say(ANN, party_id, Reaction.GOOD_LUCK)


async def test_somebody_who_left_speaks_only_once_it_is_over(service):
    party_id = await started(service)
    await service.parties.leave(ANN, party_id)
    with pytest.raises(NotNow):
        await service.reactions.say(ANN, party_id, Reaction.OOPS)
    await play_out(service, party_id, [BOB, CAT])
    await service.reactions.say(ANN, party_id, Reaction.GOOD_GAME)
    assert await heard_by(service, BOB, party_id) == [(0, Reaction.GOOD_GAME)]


async def test_a_block_silences_those_two_for_each_other_alone(service, clock):
    party_id = await started(service)
    await play_out(service, party_id, [ANN, BOB, CAT])
    await service.safety.block_in_party(ANN, party_id, 1)
    for actor in (ANN, BOB, CAT):
        await service.reactions.say(actor, party_id, Reaction.GOOD_GAME)
        clock.advance(1)
    seats = {actor.name: [seat for seat, _ in await heard_by(service, actor, party_id)] for actor in (ANN, BOB, CAT)}
    assert seats == {"Ann": [0, 2], "Bob": [1, 2], "Cat": [0, 1, 2]}


async def test_a_reaction_stays_its_speakers_when_seats_move_up(service):
    party_id = (await service.parties.gather(ANN)).id
    for actor in (BOB, CAT):
        await service.parties.join(actor, party_id)
    await service.reactions.say(BOB, party_id, Reaction.OOPS)
    await service.reactions.say(CAT, party_id, Reaction.GOOD_LUCK)
    await service.parties.leave(BOB, party_id)
    assert await heard_by(service, ANN, party_id) == [(1, Reaction.GOOD_LUCK)]


async def test_a_reaction_changes_no_game_and_plans_no_message(service, duel):
    async def games_and_jobs():
        return [await query(service, f"SELECT * FROM {table}") for table in ("games", "jobs")]

    before = await games_and_jobs()
    await service.reactions.say(ANN, duel, Reaction.GOOD_LUCK)
    assert await games_and_jobs() == before


async def test_a_shot_reads_no_reaction(service, statements):
    game_id, first, _ = await start_duel(service)
    await service.reactions.say(ANN, game_id, Reaction.GOOD_LUCK)
    statements.clear()
    await service.games.fire(first, (await water_cells(service, first))[0])
    assert [sql for sql in statements if "reactions" in sql] == []


@pytest.mark.parametrize(("days", "kept"), [(6, 1), (8, 0)])
async def test_reactions_are_kept_for_a_week(service, clock, duel, days, kept):
    await service.reactions.say(ANN, duel, Reaction.GOOD_LUCK)
    clock.advance(days=days)
    await service.installation.prune()
    assert len(await query(service, "SELECT * FROM reactions")) == kept


async def test_they_are_forgotten_with_their_speaker(service, duel):
    await service.reactions.say(ANN, duel, Reaction.GOOD_LUCK)
    await service.account.forget(ANN)
    assert await query(service, "SELECT * FROM reactions") == []
