"""Who is told of a duel, when, and what is left in the channel."""

import re

import pytest

from bot.chat.core.names import plain_name
from bot.service.live.notices import PATIENCE_S
from tests.support.games import run_due


class Channel:
    def __init__(self, server, clock):
        self.server, self.clock = server, clock

    async def after(self, seconds=0):
        """The notices that stand once that much time has passed, as the name mentioned and the text."""
        self.clock.advance(seconds)
        await run_due(self.server.service)
        messages = self.server.channel.history(viewer=self.server.guild.owner)
        return [message.content for message in messages if re.match(r"<@\d+>, .*\nhttps://", message.content)]


@pytest.fixture
def channel(server, clock):
    return Channel(server, clock)


async def begin(ann, bob, **options):
    board = await ann.slash("duel", opponent=bob, **options)
    await bob.press(board, "Accept")
    for person in (ann, bob):
        await person.press(board, "Ready")
    ann_starts = (await ann.server.service.games.likeliest_here(ann.actor)).turn == 0
    return (board, ann, bob) if ann_starts else (board, bob, ann)


def to(person):
    return f"<@{person.actor.id}>, "


async def test_the_challenger_hears_of_an_acceptance_at_once_with_a_link(server, channel, ann, bob):
    board = await ann.slash("duel", opponent=bob)
    assert await channel.after(PATIENCE_S) == []  # The challenge itself has mentioned Bob.
    await bob.press(board, "Accept")
    (notice,) = await channel.after()
    assert notice.startswith(f"{to(ann)}Bob accepted")
    assert notice.endswith(f"/channels/{server.guild.id}/{server.channel.id}/{board.message.id}")
    sent = [request.json for request in server.env.http_requests if request.path.startswith("/webhooks/")]
    assert [body["allowed_mentions"] for body in sent] == [{"users": [ann.actor.id], "parse": []}]
    await ann.press(board, "Ready")
    assert await channel.after() == []  # She has done what it asked.
    assert (await channel.after(PATIENCE_S))[-1].startswith(f"{to(bob)}Ann is ready")


async def test_the_first_player_hears_of_the_start_at_once_unless_they_caused_it(server, channel, ann, bob):
    told_at_once = {}
    while len(told_at_once) < 2:
        _, first, _ = await begin(ann, bob)
        begun = f"{to(first)}your Battleship duel with"
        told_at_once[first.name] = (await channel.after())[-1:] != [] and "has begun" in (await channel.after())[-1]
        assert (await channel.after(PATIENCE_S))[-1].startswith(begun)
        await ann.resign()
    assert told_at_once == {"Ann": True, "Bob": False}  # Bob pressed Ready last.


async def test_a_brisk_game_is_silent_and_a_slow_player_is_told_once(channel, ann, bob):
    board, first, second = await begin(ann, bob)
    for person, cell in ((first, "A1"), (second, "A1"), (first, "J10")):
        await person.tap(board, cell)
        assert await channel.after(19) == []
    (notice,) = await channel.after(11)
    assert notice.startswith(f"{to(second)}it is your turn in Battleship against {first.name}")
    assert await channel.after(120) == [notice]
    await second.tap(board, "J10")
    assert await channel.after() == []


async def test_a_typed_shots_mention_is_the_notice(channel, ann, bob):
    _, first, _ = await begin(ann, bob)
    await first.fire("A1")
    assert await channel.after(60) == []


@pytest.mark.parametrize(("mode", "mentions"), [("off", 0), ("dm", 1)])
async def test_notices_can_be_off_and_a_refused_dm_becomes_a_mention(server, channel, ann, bob, mode, mentions):
    _, first, second = await begin(ann, bob)
    await second.slash("settings", notices=mode)
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await first.fire("A1")
    callback = [request for request in server.env.http_requests if request.path.endswith("/callback")][-1]
    assert not callback.json["data"]["allowed_mentions"].get("users")
    assert len(await channel.after(PATIENCE_S)) == mentions


async def test_somebody_who_is_watching_is_told_only_after_looking_away(server, channel, ann, bob):
    async def is_watching(*_):
        return watching

    board, first, _ = await begin(ann, bob)
    server.service.watchers.is_watching, watching = is_watching, True
    await first.tap(board, "A1")
    assert await channel.after(PATIENCE_S) == []
    watching = False
    assert len(await channel.after(PATIENCE_S)) == 1


async def test_a_reminder_is_truthful_and_goes_when_the_absent_player_is_named(channel, ann, bob):
    _, first, second = await begin(ann, bob, clock="2m")
    board = await first.fire((await first.water())[0])
    (reminder,) = await channel.after(90)
    assert reminder.startswith(to(second)) is True
    assert "called off" in reminder
    assert "forfeit" not in reminder
    (ending,) = await channel.after(30)
    assert ending.startswith(f"{to(first)}{second.name} never showed up")
    assert re.search(rf"{second.name}.*(time|never|did not)", board.text)


async def test_a_player_who_has_been_hit_forfeits(channel, ann, bob):
    board, first, second = await begin(ann, bob, clock="2m")
    await first.tap(board, (await first.ships())[0])
    assert len(await channel.after(PATIENCE_S)) == 1
    (reminder,) = await channel.after(90 - PATIENCE_S)
    assert "you forfeit" in reminder
    (ending,) = await channel.after(30)
    assert ending.startswith(f"{to(first)}{second.name} ran out of time, so you win")


async def test_the_end_reaches_only_the_player_who_did_not_cause_it(server, channel, ann, bob):
    _, first, second = await begin(ann, bob, rows=1, cols=1, fleet="1")
    await first.fire("A1")
    (notice,) = await channel.after(60)
    assert notice.startswith(f"{to(second)}{first.name} has won")
    posts = await server.service.boards.posts((await server.service.coach.finished(ann.actor, 1))[0].id)
    assert [post.is_board for post in posts] == [True]


async def test_a_notice_is_tried_again_after_discord_fails(server, channel, ann, bob):
    board, first, _ = await begin(ann, bob)
    await first.tap(board, "A1")
    server.env.inject_error("POST", "/webhooks/*", status=503)
    assert await channel.after(PATIENCE_S) == []
    assert len(await channel.after(10)) == 1


async def test_games_is_an_inbox_with_your_turn_first(server, ann, bob):
    cat = server.join("Cat")
    await ann.slash("duel", opponent=cat)
    board, first, _ = await begin(ann, bob)
    if first is bob:
        board = await bob.fire("A1")
    await cat.slash("duel", opponent=ann, clock="1d")
    inbox = await ann.slash("games")
    lines = [line for line in inbox.text.splitlines() if line[0].isdigit()]
    starts = [
        "1. **Your turn** against Bob. Time runs out <t:",
        "2. **Cat challenges you.**",
        "3. Your challenge to Cat",
    ]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert f"/{board.message.id}" in inbox.text
    assert inbox.buttons[:5] == ["Resume 1", "Accept 2", "Resign 1", "Decline 2", "Withdraw 3"]
    assert "Your challenge to Cat" not in (await ann.press(inbox, "Withdraw 3")).text


async def test_forgetting_withdraws_an_open_challenge(ann):
    challenge = await ann.slash("duel")
    await ann.press(await ann.slash("forget-me"), "Delete")
    assert challenge.buttons == ["Daily board", "More to play"]
    assert "withdrew" in challenge.text
    assert "Ann" not in challenge.text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("1. Ann", r"1\. Ann"),
        ("- Ann", r"\- Ann"),
        ("# Ann", r"\# Ann"),
        ("> Ann", r"\> Ann"),
        ("[x**y||z](w)", r"\[x\*\*y\|\|z\](w)"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("שלום", "\u2068שלום\u2069"),
        ("علي\u2069\u202e", "\u2068علي\u2069"),
        ("Jean-Luc 2.0", "Jean-Luc 2.0"),
        ("\u200b ", "Anonymous"),
    ],
)
def test_a_name_is_plain_text_and_keeps_to_its_place(name, shown):
    assert plain_name(name) == shown
