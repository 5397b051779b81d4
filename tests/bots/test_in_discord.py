import pytest

from bot.game.match.recorded import RECORDED_SEAT, hunt_of
from bot.service.standings.leaderboards import LeaderboardQuery, View
from db.servers.settings import store_settings
from tests.bots.support import leave_boards, placed_bot
from tests.support.games import query, stored


async def the_computer(person):
    return await person.press(await person.slash("play"), "The computer")


async def test_a_member_duels_a_bot_that_is_switched_off(server, ann, clock):
    service = server.service
    bot, _ = await placed_bot(service, clock, None, name="*Hunter*", guesses=[40])
    await service.bots.revoke(None, bot.player.handle)
    screen = await ann.press(await the_computer(ann), "Bots")
    assert "` 1` Expert computer: 4" in screen.text
    assert r"` 5` **\*Hunter\* \[bot\]**: 99.7 ± 0.3" in screen.text.replace("\N{NO-BREAK SPACE}", " ")
    board = await ann.press(screen, "*Hunter* [bot]")
    assert r"Recording of \*Hunter\* \[bot\]" in board.text
    assert "A duel against a bot counts as practice." in board.text
    duel_id = (await stored(service, ann.actor)).id
    for cell in (await ann.water())[:41]:
        if "Play again" in (end := await ann.fire(cell)).buttons:
            break
    assert "You have lost!" in end.text
    best = (await service.ladder.profile(None, bot.player.handle)).best
    assert hunt_of(await service.store.load(duel_id), RECORDED_SEAT) == hunt_of(
        await service.store.load(best.game_id), 0
    )
    assert "Recording of" in (await ann.press(end, "Play again")).text
    assert "achievement" not in (await ann.sink_everything()).text
    assert (await service.achievements.of(ann.actor.id)).earned == {}
    assert await query(service, "SELECT count(*) FROM ratings") == [(0,)]
    board = await service.standings.leaderboard(server.guild.id, ann.actor.id, LeaderboardQuery(View.WINS))
    assert [(row.name, row.totals.wins, row.totals.practice_wins) for row in board.page.rows] == [("Ann", 0, 1)]
    assert r"\[bot\]" in (await ann.press(await ann.slash("games"), "Finished games")).text


async def test_a_second_press_opens_the_same_duel(server, ann, clock):
    await placed_bot(server.service, clock, None)
    screens = [await ann.press(await the_computer(ann), "Bots") for _ in range(2)]
    for screen in screens:
        await ann.press(screen, "Hunter [bot]")
    assert len(await server.service.games.live(ann.actor)) == 1


async def test_bots_are_offered_once_there_is_one_and_where_strangers_are(server, ann, clock):
    assert "Bots" not in (await the_computer(ann)).buttons
    bot, _ = await server.service.bots.create(None, "Idle")
    await leave_boards(server.service, clock, bot, 200)
    ladder = await ann.press(await the_computer(ann), "Bots")
    assert "has not finished enough boards" in (await ann.press(ladder, "Idle [bot]")).text
    async with server.service.store.writing() as connection:
        await store_settings(connection, server.guild.id, {"lobby": False})
    await server.service.store.servers.reload(server.guild.id)
    assert "Bots" not in (await the_computer(ann)).buttons


@pytest.mark.slow
async def test_a_long_ladder_has_pages(server, ann, clock):
    for number in range(13):
        await placed_bot(server.service, clock, None, name=f"{number:W>24}", guesses=[20 + number])
    screen = await ann.press(await the_computer(ann), "Bots")
    await ann.press(screen, "Next")
    assert len([label for label in screen.buttons if "[bot]" in label]) == 8
    await ann.press(screen, "Next")
    assert screen.buttons == [f"{12:W>24} [bot]", "Previous", "Back"]
