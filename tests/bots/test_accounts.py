import pytest

from bot.game.errors import IncorrectInput, NotNow
from bot.game.lobby.aliases import alias_of
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.kinds import BOT_DUEL
from bot.game.match.states import Person
from bot.game.match.viewers import Viewer, Visibility
from bot.service.accounts.guests import guest_named
from bot.service.bots.errors import Banned, UnknownToken
from bot.service.lobby.safety import Reason
from db.core.schema import DATA_TABLES
from tests.bots.support import open_boards, placed_bot, play_boards
from tests.support.games import ANN, BOB, finish, query, run_due, successes


async def names_on_the_ladder(service, viewer):
    return [rung.who.name for rung in await service.ladder.rungs(viewer.id) if isinstance(rung.who, Person)]


async def test_a_member_makes_three_however_quickly_they_ask(service, second_service):
    asking = [each.bots.create(ANN, f"Bot {number}") for number, each in enumerate([service, second_service] * 3)]
    assert len(await successes(*asking)) == 3
    with pytest.raises(NotNow, match="as many bots as are allowed: 3"):
        await service.bots.create(ANN, "Fourth")


async def test_the_host_makes_any_number_and_a_guest_none(service):
    for number in range(4):
        await service.bots.create(None, f"Bot {number}")
    assert len(await service.bots.of(None)) == 4
    with pytest.raises(NotNow, match="Guests cannot"):
        await service.bots.create(guest_named("Gwen", None), "Hers")


async def test_a_name_follows_the_rules_of_a_persons(service):
    assert (await service.bots.create(ANN, " Deep\n\u202e Blue ")).bot.player.name == "Deep Blue"
    with pytest.raises(NotNow, match="of that name"):
        await service.bots.create(ANN, "deep BLUE")
    with pytest.raises(IncorrectInput, match="at most 24"):
        await service.bots.create(ANN, "x" * 25)
    invisible = (await service.bots.create(ANN, "\u3164")).bot.player
    assert invisible.name == alias_of(invisible.handle)


async def test_a_token_is_stored_as_a_hash_and_can_be_replaced_or_revoked(service):
    bot, first = await service.bots.create(ANN, "Hunter")
    for table in DATA_TABLES:
        assert first[4:] not in str(await query(service, f"SELECT * FROM {table.name}"))
    assert await service.bots.with_token(first) == bot
    _, second = await service.bots.new_token(ANN.id, bot.player.handle)
    with pytest.raises(UnknownToken):
        await service.bots.with_token(first)
    assert await service.bots.with_token(second) == bot
    await service.bots.revoke(ANN.id, bot.player.handle)
    with pytest.raises(UnknownToken):
        await service.bots.with_token(second)


@pytest.mark.parametrize("action", ["new_token", "revoke", "delete"])
async def test_only_its_owner_manages_a_bot(service, action):
    own, hosts = [(await service.bots.create(owner, "Hunter")).bot for owner in (ANN, None)]
    for asker_id, bot in ((BOB.id, own), (None, own), (ANN.id, hosts)):
        with pytest.raises(NotNow, match="no such bot"):
            await getattr(service.bots, action)(asker_id, bot.player.handle)


async def test_strangers_see_a_marked_alias_until_its_owner_shows_their_name(service, clock):
    bot, _ = await placed_bot(service, clock, ANN)
    best = (await service.ladder.profile(BOB.id, bot.player.handle)).best
    duel = (await service.bot_duels.play(BOB, bot.player.handle)).view

    async def as_bob_sees_it():
        board = await service.onlookers.look(Viewer(BOB.id, Visibility.SITE), best.game_id)
        page = await service.ladder.profile(BOB.id, bot.player.handle)
        rival = (await service.games.read(BOB, duel.id)).view.rival
        return {*await names_on_the_ladder(service, BOB), board.seats[0].name, page.bot.name, rival.name}

    assert await as_bob_sees_it() == {f"{alias_of(bot.player.handle)} [bot]"}
    assert await names_on_the_ladder(service, ANN) == ["Hunter [bot]"]
    await service.account.preferences(ANN, shows_name=True)
    assert await as_bob_sees_it() == {"Hunter [bot]"}
    await service.safety.ban(ANN.id)
    assert (await service.games.read(BOB, duel.id)).view.rival.name == f"{alias_of(bot.player.handle)} [bot]"


@pytest.mark.parametrize("whom", ["the bot", "its owner"])
async def test_a_ban_reaches_a_bot(service, clock, whom):
    bot, token = await placed_bot(service, clock, ANN)
    banned_id = ANN.id if whom == "its owner" else bot.player.id
    await service.safety.ban(banned_id)
    assert await names_on_the_ladder(service, BOB) == []
    with pytest.raises(Banned):
        await service.bots.with_token(token)
    with pytest.raises(NotNow, match="no such bot"):
        await service.bot_duels.play(BOB, bot.player.handle)
    with pytest.raises(NotNow, match="no such bot"):
        await service.ladder.profile(BOB.id, bot.player.handle)
    await service.safety.unban(banned_id)
    assert len(await names_on_the_ladder(service, BOB)) == 1


async def test_being_forgotten_lifts_no_ban_on_making_bots(service):
    await service.bots.create(ANN, "Hunter")
    await service.safety.ban(ANN.id)
    await service.account.forget(ANN)
    with pytest.raises(NotNow, match="banned you"):
        await service.bots.create(ANN, "Hunter")


async def test_a_bot_can_be_reported_and_its_owner_cannot_show_a_banned_name(service, clock):
    bot, _ = await placed_bot(service, clock, ANN, name="Rude")
    duel = (await service.bot_duels.play(BOB, bot.player.handle)).view
    await finish(service, BOB)
    await service.safety.block(BOB, duel.id, Reason.NAME)
    assert [(each.player_id, each.name) for each in await service.safety.reports()] == [(bot.player.id, "Rude")]
    with pytest.raises(NotNow, match="blocked"):
        await service.bot_duels.play_again(BOB, duel.id)
    await service.safety.ban(bot.player.id)
    await service.account.preferences(ANN, shows_name=True)
    assert "Rude" not in (await service.games.read(BOB, duel.id)).view.rival.name


async def test_only_somebody_elses_bot_is_offered_for_blocking(service, clock):
    bot, _ = await placed_bot(service, clock, ANN)
    for actor in (ANN, BOB):
        await service.bot_duels.play(actor, bot.player.handle)
    assert Action.REPORT not in allowed_actions(await finish(service, ANN))
    assert Action.REPORT in allowed_actions(await finish(service, BOB))


@pytest.mark.parametrize("how", ["forget", "delete"])
async def test_erasing_leaves_nothing_of_a_bot(service, how):
    bot, token = await service.bots.create(ANN, "Hunter")
    await play_boards(service, bot, [17] * 30)
    await open_boards(service, bot, 2)
    await (service.account.forget(ANN) if how == "forget" else service.bots.delete(ANN.id, bot.player.handle))
    with pytest.raises(UnknownToken):
        await service.bots.with_token(token)
    await run_due(service)
    for table in ("bots", "ladder_runs", "ladder_boards", "games", "shots"):
        assert await query(service, f"SELECT count(*) FROM {table}") == [(0,)], table
    assert await query(service, "SELECT name FROM players") == ([] if how == "forget" else [("Ann",)])


async def test_a_duel_outlasts_the_bot_that_it_is_against(service, clock):
    bot, _ = await placed_bot(service, clock, ANN)
    await service.bot_duels.play(BOB, bot.player.handle)
    await service.account.forget(ANN)
    over = await finish(service, BOB)
    assert over.winner == 0
    assert over.rival.shooter is None
    with pytest.raises(NotNow, match="no such bot"):
        await service.bot_duels.play_again(BOB, over.id)


async def test_a_guests_duel_is_still_against_a_bot_after_signing_in(service, clock):
    bot, _ = await placed_bot(service, clock, None)
    guest = guest_named("Gwen", None)
    session = await service.sign_in.admit(guest)
    duel = (await service.bot_duels.play(guest, bot.player.handle)).view
    await service.sign_in.enter((await service.sign_in.new_link(BOB)).rpartition("/")[2], replacing=session)
    assert (await service.games.read(BOB, duel.id)).view.kind is BOT_DUEL
