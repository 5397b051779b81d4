"""25×25 with 50 ships, salvos and the longest names fits Discord's limits in every language.

The tour checks each message's text and buttons as it keeps it.
"""

import re

import pytest

from bot.chat.play.inbox_screens import GAMES_PER_PAGE
from bot.i18n.languages import languages
from bot.service.core.actor import Style
from tests.i18n.tour import Tour

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("language", languages())]

LARGEST = {"rows": 25, "cols": 25, "ships": 50, "turns": "salvo", "spacing": True}
LONGEST_ALT_TEXT = 1024
MOST_LIVE_GAMES = 10


class LongNamedTour(Tour):
    """Its players' names are as long as Discord allows, and escaping doubles them."""

    def __init__(self, server, clock):
        super().__init__(server, clock)
        self.ann, self.bob = server.join("_" * 32), server.join("*" * 32)
        self.alt_texts = []

    async def use_style(self, style):
        for person in (self.ann, self.bob):
            await self.slash(person, "settings", style=style.value)

    async def fire_salvo(self, person, *, hitting=True):
        """Each hit is on another ship where it can be, which makes the most news."""
        size = (await self.service.games.likeliest_here(person.actor)).volley_size
        ships, water = await person.ships(), await person.water()
        cells = [*ships[::3], *ships[1::3], *ships[2::3], *water] if hitting else water
        return await self.slash(person, "fire", target=" ".join(cells[:size]))

    def assert_all_fitted(self):
        assert self.failed == set()
        assert [shown.text for shown in self.shown if re.search(r"\{\w+\}", shown.text)] == []
        assert [text for text in self.alt_texts if not 0 < len(text) <= LONGEST_ALT_TEXT] == []

    def _keep_message(self, step, message):
        super()._keep_message(step, message)
        self.alt_texts += [file.description or "" for file in message.attachments]


@pytest.fixture
async def tour(server, clock, language):
    tour = LongNamedTour(server, clock)
    await tour.speak(language, language)
    return tour


async def in_every_style(tour, person, *commands):
    for style in Style:
        await tour.use_style(style)
        for command in commands:
            await tour.slash(person, command)


async def test_a_game_against_the_computer_with_its_editor_hint_and_review(tour):
    ann = tour.ann
    await tour.slash(ann, "start", opponent="easy", **LARGEST)
    for style in Style:
        await tour.use_style(style)
        await tour.presses(ann, await tour.slash(ann, "place"), "place", "place-shuffle")
    await tour.fire_salvo(ann, hitting=False)
    await tour.fire_salvo(ann)
    await in_every_style(tour, ann, "board", "hint")
    while await tour.service.games.live(ann.actor):
        await tour.fire_salvo(ann)
    await in_every_style(tour, ann, "board", "review")
    assert tour.alt_texts
    tour.assert_all_fitted()


async def test_a_duel_from_challenge_to_victory(tour):
    players = tour.ann, tour.bob
    board = await tour.press(tour.bob, await tour.slash(tour.ann, "duel", opponent=tour.bob, **LARGEST), "accept")
    await tour.press(tour.ann, board, "fleet")
    for person in players:
        await tour.press(person, board, "ready")
    styles = [*Style] * 3
    while live := await tour.service.games.live(tour.ann.actor):
        shooter = players[live[0].turn]
        await tour.use_style(styles.pop())
        await tour.press(shooter, await tour.slash(shooter, "board"), "post")
        await tour.fire_salvo(shooter)
    await in_every_style(tour, tour.ann, "board")
    assert tour.alt_texts
    tour.assert_all_fitted()


async def test_a_full_inbox_and_its_games_as_suggestions(tour):
    ann = tour.ann
    for number in range(MOST_LIVE_GAMES):
        rival = tour.server.join(f"{number}".ljust(32, "_"))
        challenge = await rival.slash("duel", opponent=ann, clock="2d 23h 59m 59s", **LARGEST)
        await ann.press(challenge, challenge.buttons[0])
    inbox = await tour.slash(ann, "games")
    assert inbox.text.count("25×25") == GAMES_PER_PAGE
    await tour.suggest("fire", "game")
    (suggestions,) = (shown.text.splitlines() for shown in tour.shown if shown.step == "game of /fire")
    assert len(suggestions) == MOST_LIVE_GAMES
    assert [name for name in suggestions if len(name) > 100] == []
    tour.assert_all_fitted()
