import re

import pytest
from playwright.async_api import expect

from bot.game.board.rules import Opponent, make_rules
from bot.i18n.languages import languages
from tests.i18n.pseudo import CYRILLIC, GREEK, pseudo_languages
from tests.support.games import ANN, BOB, STANDARD, start_duel, win
from tests.web.browser import PHONE
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)

# What is seen, what is folded away, and what only a screen reader is told.
ALL_WORDS = """[document.title, document.querySelector('main').textContent,
    ...[...document.querySelectorAll('[aria-label]')].map(element => element.ariaLabel)].join(' ')"""
NOT_PROSE = re.compile(r"Ann|Bob|ABCDEFGHIJ|classic|four|russian|[0-9a-f]{32,}|[A-Y]\d+[hv]?")


async def screens(service, page):
    """Yields while `page` shows each screen. It reads no word, so it works in any language."""
    won = await win(service, ANN, STANDARD, misses=3)
    salvo = (await service.games.start(ANN, make_rules(turns="salvo"), Opponent.EXPERT)).view
    duel, first, _ = await start_duel(service, rules=STANDARD)
    await service.games.fire(first, "A1", duel)
    challenge = (await service.duels.challenge(BOB, STANDARD, invited=ANN.person)).view
    for name, address, proof in (
        ("placing", f"game/{salvo.id}/place", ".fleet-editor"),
        ("salvo", f"game/{salvo.id}", ".fire"),
        ("challenge", f"game/{challenge.id}", ".notice"),
        ("duel", f"game/{duel}", ".told"),
        ("won", f"game/{won.id}", ".fairness"),
        ("review", f"review/{won.id}", ".chart"),
        ("puzzle", "puzzle", ".puzzle"),
        ("home", "home", ".past"),
        ("no game", "game/1", ".notice"),
    ):
        await page.goto(f"{service.sign_in.web_url}#/{address}")
        await expect(page.locator(proof)).to_be_visible()
        yield name


async def signed_in_page(service, open_page, locale):
    page = await open_page(await service.sign_in.new_link(ANN._replace(locale=locale)), PHONE)
    await expect(page.locator(".home")).to_be_visible()
    return page


async def test_every_word_on_the_page_comes_from_the_catalogue(service, address, open_page, tmp_path):
    with pseudo_languages(tmp_path):
        page = await signed_in_page(service, open_page, CYRILLIC)
        async for screen in screens(service, page):
            assert re.findall("[A-Za-z]{2,}", NOT_PROSE.sub(" ", await page.evaluate(ALL_WORDS))) == [], screen


async def test_the_language_is_the_setting_or_else_the_links_or_else_the_browsers(service, sign_in, tmp_path):
    async def language(client):
        answer = await client.send("GET", "api/session", **{"Accept-Language": "xx, el-GR;q=0.9, en;q=0.8"})
        return (await answer.json())["language"]

    with pseudo_languages(tmp_path):
        assert await language(await sign_in(ANN)) == GREEK
        from_discord = await sign_in(ANN._replace(locale="en-GB"))
        assert await language(from_discord) == "en"
        await service.account.preferences(ANN, language=CYRILLIC)
        assert await language(from_discord) == CYRILLIC


async def test_every_language_fits_a_phone(service, address, open_page):
    page = await signed_in_page(service, open_page, None)
    async for screen in screens(service, page):
        for language in languages():
            await service.account.preferences(ANN, language=language)
            await page.reload()
            await expect(page.locator("h1")).to_be_visible()
            assert await page.get_attribute("html", "lang") == language.replace("_", "-")
            assert await page.evaluate("document.documentElement.scrollWidth") <= 360, (screen, language)
            assert not re.search(r"\{\w+\}|undefined", await page.evaluate(ALL_WORDS)), (screen, language)
