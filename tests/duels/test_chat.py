import re

import pytest

from bot.service.core.actor import Style
from bot.service.core.views import Channel
from tests.support.chat import Seen
from tests.support.games import SMALL, run_clock, run_due

OPEN = ["Accept", "Decline", "Play the computer meanwhile"]


async def start(ann, bob, **options):
    """Returns the public message, the player who fires first, and the other."""
    board = await ann.slash("duel", opponent=bob, **{"rows": 4, "cols": 4, "fleet": "2"} | options)
    await bob.press(board, "Accept")
    await ann.press(board, "Ready")
    await bob.press(board, "Ready")
    return (board, ann, bob) if f"<@{ann.actor.id}>'s turn" in board.text else (board, bob, ann)


def public_boards(server):
    """Without the notices, which link to a board."""
    messages = server.channel.history(viewer=server.guild.owner)
    return [message for message in messages if "https://" not in message.content]


async def test_a_whole_duel_by_tapping_lives_in_one_message(server, ann, bob, admin):
    board = await ann.slash("duel", rows=4, cols=4, fleet="2", clock="1h")
    assert board.private is False
    assert board.buttons == OPEN
    assert "Ann challenges anyone" in board.text
    await bob.press(board, "Accept")
    fleet = await ann.press(board, "My fleet")
    assert (await ann.press(fleet, "Shuffle")).private
    for person in (ann, bob):
        assert (await person.slash("place", layout="A1h")).private
        assert "Ready" in (await person.fire("1,1")).text
        await person.press(board, "Ready")
    first, second = (ann, bob) if "Ann starts" in board.text else (bob, ann)
    assert re.search(r"<t:\d+:R>", board.text)
    assert "not your turn" in (await second.press(board, "A1")).text
    for person, cell in ((first, "A1"), (second, "D4"), (first, "A2")):
        assert "*" not in "".join(board.grids)
        assert re.findall(r"\*\*(\w+)'s grid", board.text)[0] == person.name  # The target is beside the buttons.
        await person.press(board, cell)
    assert f"{first.name}: You have won! 2 guesses" in board.text
    assert "".join(board.grids).count("*") == 2
    assert [message.id for message in public_boards(server)] == [board.message.id]
    for person in (ann, bob):
        assert "Luck" in (await person.press(board, "Review")).text
    assert f"` 1` **{first.name}**: 0 wins (+1 practice)" in (await admin.slash("leaderboard")).text
    offer = await second.press(board, "Rematch")
    assert "placing ships" in (await first.press(offer, "Accept")).text


async def test_a_typed_shot_posts_the_board_mentions_one_player_and_removes_the_old_board(server, ann, bob):
    _, first, second = await start(ann, bob)
    fresh = await first.fire("1,1")
    callback = [request for request in server.env.http_requests if request.path.endswith("/callback")][-1]
    assert callback.json["data"]["allowed_mentions"]["parse"] == []
    assert callback.json["data"]["allowed_mentions"]["users"] == [second.actor.id]
    assert [message.id for message in public_boards(server)] == [fresh.message.id]
    own = await second.slash("board")
    assert own.private is True
    assert "*" in own.grids[1]
    assert "*" not in own.grids[0]
    assert "no hints" in (await second.slash("hint")).text
    reposted = await second.press(own, "Post the board")
    assert [message.id for message in public_boards(server)] == [reposted.message.id]


async def test_who_may_be_challenged_and_who_may_answer(server, ann, bob):
    cat = server.join("Cat")
    for options, said in (
        ({"opponent": ann}, "yourself"),
        ({"opponent": server.join("Robot", bot=True)}, "bots"),
        ({"clock": "1m"}, "2 minutes"),
    ):
        refused = await ann.slash("duel", **options)
        assert refused.private is True
        assert said in refused.text
    challenge = await ann.slash("duel", opponent=bob)
    await bob.slash("start")
    for person, label, said in (
        (cat, "Accept", "someone else"),
        (cat, "Decline", "Only the challenger"),
        (ann, "Accept", "your own"),
    ):
        refused = await person.press(challenge, label)
        assert refused.private is True
        assert said in refused.text
    assert "Bob declined" in (await bob.press(challenge, "Decline")).text
    assert "Ann withdrew" in (await ann.press(await ann.slash("duel"), "Decline")).text
    assert (await bob.slash("board")).grids


@pytest.mark.parametrize("how", ["exit", "button", "elsewhere"])
async def test_every_way_of_resigning_shows_in_the_channel(server, ann, bob, how):
    _, first, second = await start(ann, bob)
    await first.fire("1,1")
    board = await second.fire("1,1")
    if how == "exit":
        await ann.resign()
    elif how == "button":
        await ann.press(await ann.press(board, "Resign"), "Yes, resign")
    else:
        away = ann.elsewhere()
        await away.press(await away.press(await away.slash("games"), "Resign 1"), "Yes, resign")
    (shown,) = public_boards(server)
    assert "Ann resigned.\n🏆 **Bob: You have won!" in shown.content


async def test_the_clock_reminds_and_then_forfeits_in_the_channel(server, ann, bob, clock):
    _, first, second = await start(ann, bob, clock="2m")
    await first.fire("1,1")
    await second.fire("1,1")
    await server.restart()
    await run_clock(server.service, clock, 105)
    await run_due(server.service)
    reminder = server.channel.history(viewer=server.guild.owner)[-1]
    assert reminder.content.startswith(f"<@{first.actor.id}>, it is your turn")
    await run_clock(server.service, clock, 15)
    await run_due(server.service)
    (board,) = public_boards(server)
    assert f"{first.name} ran out of time" in board.content


async def test_a_board_that_missed_the_forfeit_catches_up_when_pressed(server, ann, bob, clock):
    board, first, _ = await start(ann, bob, clock="2m")
    await run_clock(server.service, clock, 120)
    pressed = await first.press(board, "A1")
    assert f"{first.name} ran out of time before firing, so the duel has no result" in board.text
    assert Seen(pressed.result.followups[0]).private


async def test_the_mention_stays_out_of_embeds_on_the_largest_board(ann, bob):
    _, first, second = await start(ann, bob, rows=25, cols=25)
    fresh = await first.fire("1,1")
    assert len(fresh.message.embeds) == 1
    assert f"<@{second.actor.id}>" in fresh.message.content


async def test_the_public_board_takes_the_challengers_style(server, ann, bob):
    await server.service.account.style(ann.actor, Style.PICTURE)
    board, first, _ = await start(ann, bob)
    await first.press(board, "A1")
    (picture,) = board.message.attachments
    assert board.grids == []
    assert "Afloat:" not in picture.description
    assert (await bob.press(board, "My fleet")).grids


async def test_an_open_challenge_offers_the_computer_meanwhile(ann, bob):
    challenge = await ann.slash("duel", rows=6, cols=7, fleet="four")
    game = await ann.press(challenge, "Play the computer meanwhile")
    assert game.private is True
    assert "Normal computer: 6×7, fleet of four" in game.text
    assert challenge.buttons == OPEN


async def test_the_last_screen_names_the_winner_once_and_shows_the_ratings(ann, bob):
    board, first, second = await start(ann, bob, rows=10, cols=10, fleet="classic")
    for person in (first, second):
        await person.tap(board, "A1")
    end = await bob.resign()
    assert end.text.count("You have") == 1
    assert "Ann: You have won!" in end.text
    assert re.search(r"Ratings: Ann \d+ \(\+\d+\), Bob \d+ \(-\d+\)", end.text)


async def test_a_board_that_was_posted_late_is_brought_up_to_date(server, ann, bob, monkeypatch):
    """The reply to the first shot lands below the reply to the second, but is recorded before it."""
    _, first, second = await start(ann, bob)
    boards, replies = server.env.bot.board_keeper, []

    async def hold(*reply):
        replies.append(reply)

    with monkeypatch.context() as held:
        held.setattr(boards, "shown", hold)
        upper, lower = await first.fire((await first.water())[0]), await second.fire((await second.water())[0])
    (early, early_view, *_), (late, late_view, *_) = replies
    server.env.backend.edit_message(server.channel.id, lower.message.id, {"content": upper.message.content})
    await boards.shown(late, early_view, lower.message.id)
    await boards.shown(early, late_view, upper.message.id)
    await run_due(server.service)
    (board,) = public_boards(server)
    assert f"{second.name} fired" in board.content


async def test_the_private_view_links_to_the_keys_on_your_turn(ann, bob):
    board, first, second = await start(ann, bob)
    linked = [f"/{board.message.id}" in (await person.press(board, "My fleet")).text for person in (first, second)]
    assert linked == [True, False]


async def test_a_rematch_asked_for_in_the_bots_dm_goes_where_the_rival_can_see_it(server, ann, bob):
    await start(ann, bob, rows=1, cols=1, fleet="1")
    for person in (ann, bob):
        await person.fire("A1")
    user = ann.member.user
    last_game = Seen((await user.slash("board")).response)
    answer = Seen((await user.click(last_game.message, label="Rematch")).response)
    assert answer.private is True
    assert "Your challenge to Bob" in answer.text
    assert "Ann challenges Bob" in public_boards(server)[-1].content


async def test_a_tournaments_board_is_posted_even_if_a_notice_overtakes_it(server, ann, bob, clock, monkeypatch):
    async def no_standing(_service, _view, extras):
        return extras

    monkeypatch.setattr("bot.chat.play.present.with_tournament", no_standing)
    for person in (ann, bob):
        await person.slash("settings", style="text")
    people, channel = (ann.actor.person, bob.actor.person), Channel(server.channel.id, server.guild.id)
    server.env.inject_error("POST", "/channels/*", status=503)
    await server.service.pairing.duel(7, 1, SMALL, 600, people, channel, first=0)
    for _ in range(2):
        await run_due(server.service)
        clock.advance(10)
    assert len((await server.service.boards.state(7)).boards) == 1


async def test_one_duel_keeps_a_current_board_in_two_servers(server, ann, bob):
    board, first, second = await start(ann, bob)
    guild = server.env.create_guild("Another server")
    away = type(second)(server, guild.add_member(second.member.user), guild.create_text_channel("games"), second.name)
    await away.press(await away.slash("games"), "Move 1 here")
    await first.tap(board, (await first.water())[0])
    await away.fire((await away.water())[0])
    await first.fire((await first.water())[0])
    await run_due(server.service)
    (here,), (there,) = public_boards(server), away.channel.history(viewer=guild.owner)
    for message in (here, there):
        assert f"{first.name} fired" in message.content
        assert f"<@{second.actor.id}>'s turn" in message.content
