"""A league as its players and its channel see it."""

import pytest
from simcord import ResponseMessage

from tests.support.chat import Seen
from tests.support.games import run_due

WEEK_S = 7 * 86_400


class League:
    def __init__(self, server, clock, admin):
        self.server, self.clock, self.admin = server, clock, admin

    async def begin(self, format="league", **options):
        board = {"rows": 2, "cols": 3, "fleet": "1", "boards": 2, "deadline": "6d"}
        await self.admin.slash("tournament create", name="Cup", format=format, start="1h", **board, **options)
        channel = self.server.channel
        message = self.server.env.backend.get_message(channel.id, channel.history()[-1].id)
        self.standing = Seen(ResponseMessage(self.server.env, message))
        await self.wait(3600)

    async def wait(self, seconds):
        for step_s in (seconds, 5):
            self.clock.advance(step_s)
            await run_due(self.server.service)

    async def play(self, person, misses):
        await person.press(self.standing, "Play")
        for cell in (await person.water())[:misses]:
            await person.fire(cell)
        return await person.sink_everything()

    @property
    def public(self):
        return [message.content for message in self.server.channel.history(viewer=self.server.guild.owner)]


@pytest.fixture
def league(server, clock, admin):
    return League(server, clock, admin)


async def test_a_league_is_played_to_its_end_with_three_messages_and_its_table_never_changes(league, server, ann, bob):
    cat = server.join("Cat")
    await league.begin()
    for misses in (1, 2):
        await league.play(ann, misses)
    await league.play(cat, 0)
    last = await league.play(bob, 4)
    assert "Your place: 3 of 3 (average 5.0 · 1/2)" in last.text
    assert "Just above you: Ann (average 2.5 · 2/2)" in last.text
    assert "1 board to play" in last.text
    assert "Next board" in last.buttons
    await cat.slash("settings", notices="off")

    await league.wait(4 * 86_400)
    _standing, reminder = league.public
    assert "you have boards left" in reminder
    assert reminder.count("<@") == 1
    assert f"<@{bob.actor.id}>" in reminder
    await league.wait(2 * 86_400)
    assert len(league.public) == 3
    assert f"Champion: <@{ann.actor.id}>" in league.public[-1]
    table = "1\\. Ann · 5 guesses · 2/2\n2\\. Cat · 7 guesses · 1/2\n3\\. Bob · 11 guesses · 1/2"
    assert table in league.standing.text

    assert "**Cup** · Division 1 · Place 3" in (await bob.slash("stats")).text
    assert "**Cup**\n-# 5 guesses" in (await bob.press(await bob.slash("games"), "Finished games")).text
    await server.service.account.forget(ann.actor)
    await league.wait(5)
    assert table.replace("Ann", "Anonymous") in (await cat.press(await cat.slash("play"), "Tournaments")).text.replace(
        "**", ""
    )


async def test_the_result_names_each_divisions_winner_and_the_standing_marks_who_moves(league, server, ann, bob):
    await league.begin(repeat="weekly")
    (running,) = await server.service.tournaments.listed(server.guild.id)
    await league.play(ann, 0)
    for number in range(15):
        await server.service.entries.join(ann.actor._replace(id=5000 + number, name=f"P{number}"), running.id)
    assert "**Division 2A · Your place: 1 of 1 (average 1.0 · 1/2 ▲)**" in (await league.play(bob, 0)).text
    await league.wait(5)
    assert league.standing.text.count("0/2 ▼") == 2
    await league.wait(6 * 86_400)
    (result,) = [text for text in league.public if "Champion: <@" in text]
    assert "Division 2A: Bob" in result

    earlier = await bob.choose(await bob.press(await bob.slash("play"), "Tournaments"), str(running.id))
    assert "Cup #1" in earlier.text


async def test_waiting_boards_are_on_top_and_open_in_one_tap(league, ann):
    await league.begin()
    await ann.slash("start")
    await league.play(ann, 0)
    for command in ("play", "games"):
        listed = await ann.slash(command)
        assert "1. **Cup**: 1 board waits for you." in listed.text
        assert "board 2 of 2" in (await ann.press(listed, "Play 1")).text
    await ann.sink_everything()
    assert "Cup" not in (await ann.slash("play")).text


@pytest.mark.parametrize("format", ["league", "race"])
async def test_a_player_leaves_with_a_board_open(league, server, ann, format):
    await league.begin(format)
    await ann.press(league.standing, "Play")
    question = await ann.press(await ann.press(league.standing, "My standing"), "Leave the tournament")
    assert "You have left" in (await ann.press(question, "Leave the tournament")).text
    assert await server.service.games.live(ann.actor) == []


async def test_resigning_a_board_unfired_leads_to_the_next(league, ann):
    await league.begin()
    await ann.press(league.standing, "Play")
    await ann.resign()
    assert "board 2 of 2" in (await ann.press(league.standing, "Play")).text
