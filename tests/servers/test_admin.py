import pytest

from tests.support.games import STANDARD, solve, win

OF_A_MEMBER = ["remove", "end-game", "ban", "unban", "games"]


async def open_to(server, person):
    command = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "admin")
    server.guild.set_command_permissions(command, {person.member: True})


@pytest.mark.parametrize("command", ["export", "new-season", "setup", *OF_A_MEMBER])
async def test_manage_server_is_checked_even_where_a_server_opens_the_command(server, ann, command):
    assert f"admin {command}" not in ann.member.available_commands(ann.channel)
    await open_to(server, ann)
    refused = await ann.slash(f"admin {command}", **{"user": ann} if command in OF_A_MEMBER else {})
    assert refused.private is True
    assert "Manage Server" in refused.text


async def test_export(server, admin):
    player = server.join("=1+1")
    await player.win_quickly()
    (file,) = (await admin.slash("admin export")).message.attachments
    assert (await file.read()).decode().splitlines()[1] == f"1,'{player.actor.id},'=1+1,0,0,1,1,,,0,1"


async def test_a_new_season_asks_first(ann, admin):
    await ann.win_quickly()
    first, second, third = [await admin.slash("admin new-season") for _ in range(3)]
    await admin.press(first, "Cancel")
    assert "Ann" in (await admin.slash("leaderboard")).text
    assert (await admin.press(second, "Start season 2")).text == "Season 2 has begun."
    assert "already ended" in (await admin.press(third, "Start season 2")).text
    assert "Ann" not in (await admin.slash("leaderboard")).text
    assert "Ann" in (await admin.slash("leaderboard", season=1, period="week", opponent="solo")).text


async def test_remove_and_end_game(ann, bob, admin):
    await ann.win_quickly()
    board = await bob.press(await ann.slash("duel"), "Accept")
    assert "Ended 1 game of Ann" in (await admin.slash("admin end-game", user=ann)).text
    assert board.text == "An admin ended this duel. It has no result."
    assert board.buttons == ["Daily board", "More to play"]
    await admin.slash("admin remove", user=ann)
    assert "Nobody" in (await admin.slash("leaderboard")).text


async def test_ban_and_unban(ann, admin):
    await ann.win_quickly()
    said = []
    for command in ("ban", "ban", "unban", "unban"):
        said.append((await admin.slash(f"admin {command}", user=ann)).text)
        assert ("Ann" in (await admin.slash("leaderboard")).text) == (command == "unban")
    assert len(set(said)) == 4


async def test_a_members_games_and_their_reviews(server, ann, admin, clock):
    for _ in range(4):
        await win(server.service, ann.actor)
    await win(server.service, ann.actor, STANDARD, misses=34)
    await solve(server.service, ann.actor, misses=5)
    listed = await admin.slash("admin games", user=ann)
    assert listed.private is True
    assert listed.text.count("Too lucky") == 1
    assert listed.text.count("skill ") == 4
    assert listed.buttons == ["Review 2", "Review 3", "Review 4", "Review 5", "Next"]
    review = await admin.press(listed, "Review 2")
    assert review.private is True
    assert "**Ann**" in review.text
    assert "51 guesses" in review.text
    assert (await admin.press(review, "Next")).buttons == ["Previous"]
    assert (await admin.press(listed, "Next")).buttons == ["Review 6", "Previous"]
    clock.advance(days=1)
    assert "Review 1" in (await admin.press(listed, "Previous")).buttons
