from tests.support.games import win

SHOW, HIDE, POST = "Show members the leaderboard", "Hide the leaderboard from members", "Post in this channel"


async def test_it_is_for_admins_until_one_button_opens_it(server, admin, ann):
    setup = await admin.slash("admin setup")
    assert "members cannot see the leaderboard" in setup.text
    assert "Leaderboard" not in (await ann.slash("play")).buttons
    await admin.press(setup, SHOW)
    assert (await server.service.store.servers.settings(server.guild.id)).web_leaderboard
    shown = await ann.press(await ann.slash("play"), "Leaderboard")
    assert "Leaderboard: wins" in shown.text
    assert shown.private
    assert "Leaderboard: rating" in (await ann.choose(shown, "rating")).text


async def test_a_members_buttons_page_but_never_post_and_stop_once_it_is_hidden(server, admin, ann):
    for number in range(1, 13):
        await win(server.service, admin.actor._replace(id=number, name=f"P{number}"))
    setup = await admin.slash("admin setup", **{"web-leaderboard": True})
    hub = await ann.slash("play")
    first = await ann.press(await ann.slash("play"), "Leaderboard")
    assert first.buttons == ["Next", "Back"]
    second = await ann.press(first, "Next")
    await admin.press(setup, HIDE)
    assert "not open to you" in (await ann.press(second, "Previous")).text
    assert "not open to you" in (await ann.press(hub, "Leaderboard")).text


async def test_a_member_who_was_given_the_command_posts_it_once(server, ann):
    command = next(each for each in await server.env.bot.tree.fetch_commands() if each.name == "leaderboard")
    server.guild.set_command_permissions(command, {ann.member: True})
    await ann.win_quickly()
    assert not (await ann.press(await ann.slash("leaderboard"), POST)).private
    assert "already posted" in (await ann.press(await ann.slash("leaderboard"), POST)).text
