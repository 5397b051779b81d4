import re

import pytest

from bot.game.board.rules import Opponent
from bot.game.parsing.coordinates import cell_name
from tests.support.games import STANDARD
from tests.training.support import record_game, right_cell, wrong_cell


async def open_chart(person):
    return (await person.server.service.puzzles.open(person.actor)).chart


@pytest.mark.parametrize("style", ["text", "emoji", "picture"])
async def test_a_puzzle_is_tapped_or_typed_explained_and_followed_by_the_next(ann, style):
    await ann.slash("settings", style=style)
    seen = await ann.slash("puzzle")
    assert seen.private is True
    assert "Where is the best shot?" in seen.text
    assert (bool(seen.grids), "🟦" in seen.text, bool(seen.message.attachments)) == tuple(
        style == each for each in ("text", "emoji", "picture")
    )
    cell = cell_name(STANDARD, right_cell(await open_chart(ann)))
    seen = await ann.press(await ann.press(seen, cell[0]), cell)
    assert re.search(
        rf"Right!.*\n\d+ of the \d+ ways the .* can lie cross {cell}\. The next best crosses \d", seen.text
    )
    assert re.search(r"Your rating: 1\d\d\d \(\+\d+\)", seen.text)
    assert bool(seen.message.attachments) is (style == "picture") is not ("[@" in seen.text)

    question = await ann.press(seen, "Next")
    cell = cell_name(STANDARD, wrong_cell(await open_chart(ann)))
    assert "Incorrect input" in (await ann.slash("puzzle", answer="nonsense")).text
    assert re.search(rf"Not {cell}\. .*\n.* Yours crosses \d", (await ann.slash("puzzle", answer=cell)).text)
    assert "only that try counts" in (await ann.press(question, "Give up")).text
    assert (await ann.slash("puzzle", answer=cell)).buttons == ["Try a rated puzzle"]


async def test_giving_up_a_rated_puzzle_asks_first(server, ann):
    question = await ann.press(await ann.slash("puzzle"), "Give up")
    assert "lowers your puzzle rating" in question.text
    puzzle = await ann.press(question, "Cancel")
    assert (await server.service.puzzles.record(ann.actor.id)).tries == 0
    verdict = await ann.press(await ann.press(puzzle, "Give up"), "Give up")
    assert "The best shot is" in verdict.text


async def test_an_answer_typed_at_a_retry_is_not_taken_for_the_rated_puzzle(server, ann):
    view = await record_game(server.service, ann.actor, misses=5)
    rated = await open_chart(ann)
    review = await ann.slash("review")
    seen = await ann.press(review, "Retry")
    assert "Retry 1 of 3" in seen.text
    assert "Review" in review.text
    assert seen.private is True
    retry = await server.service.retries.show(ann.actor, view.id, 1)
    seen = await ann.slash("puzzle", answer=cell_name(STANDARD, retry.shot.best_cell))
    assert re.search(r"(?s)Retry 1 of 3.*Right!.*unrated", seen.text)
    for _ in range(2):
        seen = await ann.press(await ann.press(seen, "Next"), "Give up")
    assert "You are rated 1200" in (await ann.press(seen, "Try a rated puzzle")).text
    assert "Your rating" in (await ann.slash("puzzle", answer=cell_name(STANDARD, right_cell(rated)))).text


async def test_insights_say_when_there_are_too_few_games(server, ann):
    seen = await ann.slash("insights")
    assert seen.private is True
    assert "you have 0 of the 3 needed" in seen.text
    assert seen.message.attachments == []
    for _ in range(3):
        await record_game(server.service, ann.actor, Opponent.EASY, misses=3)
    seen = await ann.slash("insights")
    assert re.search(r"(?s)last 3 games.*20\.0 on average.*Hunting.*Finishing.*Practise", seen.text)
    assert "Guesses: 20, 20, 20" in seen.message.attachments[0].description
    assert seen.private is True
    assert seen.aside.private is True
    assert "very same layout" in seen.aside.text
    assert seen.aside.grids[0].startswith("@@@@@-")


async def test_an_achievement_is_announced_on_the_last_screen_and_listed_in_the_record(ann):
    await ann.slash("start", opponent="solo")
    assert "New achievements: Maiden Voyage, Sharpshooter, Deadeye" in (await ann.sink_everything()).text
    record = await ann.slash("stats")
    assert re.search(r"Achievements: 3 of 16.*\n.*Maiden Voyage.*\n.*Next: Deckhand: Beat the easy", record.text)
    listing = (await ann.press(record, "All achievements")).text
    assert listing.count("🏅") == 3
    assert listing.count("🔒") == 13


async def test_the_leaderboard_ranks_those_who_have_tried_five(server, ann, bob, admin):
    for person, pick, tries in ((bob, wrong_cell, 5), (ann, right_cell, 5), (admin, right_cell, 4)):
        for _ in range(tries):
            await server.service.puzzles.answer(person.actor, pick(await open_chart(person)))
    text = (await admin.slash("leaderboard", view="puzzles")).text
    assert re.findall(r"(Ann|Bob|Admin)\W+\d+ after 5 puzzles", text) == ["Ann", "Bob"]
    assert "Admin" not in text
    await server.service.admin.ban(admin.actor, admin.actor.guild_id, ann.actor.id)
    await server.service.admin.remove(admin.actor, admin.actor.guild_id, bob.actor.id)
    assert "after" not in (await admin.slash("leaderboard", view="puzzles")).text


async def test_a_daily_puzzles_last_screen_announces_its_achievements(ann):
    await ann.slash("daily")
    for cell in (await ann.water())[:6]:
        await ann.fire(cell)
    assert "New achievements: Maiden Voyage, Under Par" in (await ann.sink_everything()).text
