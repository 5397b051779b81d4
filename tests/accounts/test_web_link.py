from tests.loopback.limits import walk
from tests.web.support import secret_in


async def follow(server, seen):
    """Returns whom the message's link signs in, and the game that it opens."""
    (link,) = (part["url"] for part in walk(seen.message.components) if "url" in part)
    assert seen.private is True
    assert link.partition("#")[0] == "https://play.example/"
    admitted = await server.service.sign_in.enter(secret_in(link))
    return await server.service.sign_in.actor(admitted.session_secret), admitted.game_id


async def test_without_a_web_board_the_command_says_what_the_host_must_do(ann):
    answer = await ann.slash("web")
    assert answer.private is True
    assert "`WEB_URL`" in answer.text
    assert answer.buttons == []
    assert "Web" not in (await ann.slash("start", opponent="solo")).buttons


async def test_the_command_and_a_private_board_give_a_private_link_to_the_game(server, ann):
    server.service.sign_in.web_url = "https://play.example/"
    actor, game_id = await follow(server, await ann.slash("web"))
    assert actor.id == ann.actor.id
    assert actor.guild_id == server.guild.id
    assert actor.locale == "en-US"
    assert game_id is None
    board = await ann.tap(await ann.slash("start"), "A1")
    started = (await server.service.games.likeliest_here(ann.actor)).id
    for seen in (await ann.slash("web"), await ann.press(board, "Web")):
        assert (await follow(server, seen))[1] == started
    assert board.grids
