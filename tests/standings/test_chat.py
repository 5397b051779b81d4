import re

import pytest

from bot.chat.core.names import plain_name
from tests.support.games import STANDARD, lose, win, win_duel

POST = "Post in this channel"


async def test_players_are_ranked_by_wins_even_after_leaving(server, ann, bob, admin):
    for person in (ann, bob, bob):
        await person.win_quickly()
    await ann.slash("start")
    await ann.fire((await ann.water())[0])
    await ann.slash("exit")
    server.guild.remove_member(bob.member)
    await server.another().join("Stranger").win_quickly()
    ranks = [line for line in (await admin.slash("leaderboard")).text.splitlines() if line.startswith("`")]
    assert ranks == [
        "` 1` **Bob**: 0 wins (+2 practice), 0 losses, 100% accuracy",
        "` 2` **Ann**: 0 wins (+1 practice), 1 loss, 50% accuracy",
    ]
    assert "1 win, 1 loss" in (await admin.slash("stats", user=ann)).text


async def test_it_defaults_to_admins_and_a_server_can_open_it(server, ann, admin):
    assert "leaderboard" not in ann.member.available_commands(ann.channel)
    command = next(c for c in await server.env.bot.tree.fetch_commands() if c.name == "leaderboard")
    server.guild.set_command_permissions(command, {ann.member: True})
    assert "Leaderboard: wins" in (await ann.slash("leaderboard")).text


async def test_it_is_paged(server, admin, clock):
    for number in range(1, 13):
        clock.advance(1)
        await win(server.service, admin.actor._replace(id=number, name=f"P{number}"))
    first = await admin.slash("leaderboard")
    assert "**P10**" in first.text
    assert "P11" not in first.text
    assert first.buttons == ["Next", POST]
    second = await admin.press(first, "Next")
    assert "`12` **P12**" in second.text
    assert second.buttons == ["Previous", POST]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("a```b", r"a\`\`\`b"),
        ("<#123>", "<\u200b#123>"),
        ("x\u202e\n# y", "x# y"),
        ("'); DROP TABLE games; --", "'); DROP TABLE games; --"),
    ],
)
async def test_names_stay_text(server, admin, name, shown):
    await server.join(name).win_quickly()
    assert plain_name(name) == shown
    assert f"**{shown}**" in (await admin.slash("leaderboard")).text


async def test_every_view_and_the_stats_show_the_callers_own_place(server, admin, ann):
    for number in range(1, 12):
        await win(server.service, admin.actor._replace(id=number, name="_" * 32))
    await win(server.service, ann.actor, STANDARD, misses=3)
    await win_duel(server.service, ann.actor, admin.actor)
    assert "You: place 13 of 13, 0 wins, 1 loss" in (await admin.slash("leaderboard", period="all")).text
    assert "You: place 2 of 2, " in (await admin.slash("leaderboard", view="rating")).text
    assert "**Ann**: 20 guesses\nYou are not on it" in (await admin.slash("leaderboard", view="shots")).text
    assert "narrows only" in (await admin.slash("leaderboard", view="rating", opponent="easy")).text
    stats = (await ann.slash("stats")).text
    for said in ("- Duel: 1 win", "Best game: 20 guesses", "2 wins in a row", "1 by wins", "Rating: 1022?", "rank 1"):
        assert said in stats


async def test_it_is_posted_once_as_it_was_shown(server, ann, bob, admin):
    await ann.win_quickly()
    await lose(server.service, bob.actor, STANDARD)
    shown = await admin.slash("leaderboard", standard=True)
    posted = await admin.press(shown, POST)
    assert posted.private is False
    assert posted.buttons == []
    assert shown.private is True
    assert [word in posted.text for word in ("Bob", "standard board", "Ann", "You")] == [True, True, False, False]
    assert (await admin.press(shown, POST)).private


async def test_a_rated_duel_ends_with_both_ratings(ann, bob):
    board = await bob.press(await ann.slash("duel"), "Accept")
    for person in (ann, bob):
        await person.press(board, "Ready")
    for person in (ann, bob) if "Ann starts" in board.text else (bob, ann):
        await person.fire("A1")
    assert re.search(r"Ratings: Ann 1000 \(\+0\), Bob 978 \(-22\)", (await bob.resign()).text)
