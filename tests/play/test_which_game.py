from tests.duels.test_chat import public_boards, start


async def a_duel_calls_during_the_daily(ann, bob):
    """Returns the player who is called."""
    board, first, second = await start(ann, bob)
    await second.slash("daily")
    await second.fire("J10")
    await first.press(board, "A1")
    return second


async def fired_in(server, person):
    return {
        view.opponent: view.target.chart.fired.bit_count() for view in await server.service.games.live(person.actor)
    }


async def test_the_answer_to_a_duels_call_never_lands_in_the_daily(server, ann, bob):
    called = await a_duel_calls_during_the_daily(ann, bob)
    question = await called.fire("row 2, column 2")
    assert question.private
    assert [label[:8] for label in question.buttons] == ["1. Daily", "2. Duel ", "Cancel"]
    assert await fired_in(server, called) == {"duel": 0, "daily": 1}
    await server.restart()
    assert f"{called.name} fired at B2" in (await called.press(question, question.buttons[1])).text
    assert "It is not your turn" in (await called.fire("B3")).text
    assert await fired_in(server, called) == {"duel": 1, "daily": 1}


async def test_exit_asks_which_game(server, ann, bob):
    called = await a_duel_calls_during_the_daily(ann, bob)
    question = await called.slash("exit")
    await called.press(await called.press(question, question.buttons[1]), "Yes, resign")
    assert await fired_in(server, called) == {"daily": 1}


async def test_the_game_option_takes_a_suggestion_its_label_or_a_word_of_it(server, ann, bob):
    await ann.slash("start", opponent="easy")
    await ann.slash("daily")
    easy, daily = await ann.member.autocomplete(ann.channel, "board", "game", "")
    assert easy["name"] == "Easy computer: 10×10, classic fleet"
    assert daily["name"][:5] == "Daily"
    assert "Easy computer" in (await ann.slash("place", game=easy["value"])).text
    assert "Best shot" in (await ann.slash("hint", game="easy")).text
    assert "Daily" in (await ann.slash("board", game=daily["name"])).text
    await ann.slash("fire", target="A1", game=easy["name"])
    assert await fired_in(server, ann) == {"easy": 1, "daily": 0}
    for unclear in ("l", "chess"):
        assert "pick a game" in (await ann.slash("exit", game=unclear)).text
    assert "someone else's" in (await bob.slash("exit", game=easy["value"])).text
    assert "Exiting game" in (await ann.slash("exit", game="easy")).text


async def test_a_typed_public_game_keeps_one_board_in_the_channel(server, ann):
    await ann.slash("start", public=True)
    for cell in ("A1", "A2"):
        last = await ann.fire(cell)
    assert [message.id for message in public_boards(server)] == [last.message.id]
