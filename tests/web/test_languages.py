import re

import pytest
from playwright.async_api import expect

from bot.i18n.languages import languages
from tests.i18n.pseudo import CYRILLIC, GREEK, pseudo_languages
from tests.support.games import ANN
from tests.web.browser import PHONE, accessibility_faults
from tests.web.busy_site import a_busy_site
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)

# What is seen, what is folded away, and what only a screen reader is told.
ALL_WORDS = """[document.title, document.querySelector('main').textContent,
    ...[...document.querySelectorAll('[aria-label]')].map(element => element.ariaLabel)].join(' ')"""
CUT_OFF = """[...document.querySelectorAll('.button, .choice label, .tabs a, .tile')]
    .filter(each => each.scrollWidth > each.clientWidth + 4 || each.getBoundingClientRect().right > 360)
    .map(each => each.textContent)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode())
        for (const {0: word, index} of texts.currentNode.data.matchAll(/[a-zà-ÿа-яё]{4,}/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            if (new Set([...range.getClientRects()].map(line => line.top)).size > 1) broken.push(word);
        }
    return broken;
}"""
NOT_PROSE = re.compile(
    r"[A-Z][a-z]+[A-Z][a-z]+\d+|Ann|Bob|Fay|W{2,}|ABCDEFGH(IJ)?|classic|four|russian|English|[0-9a-f]{32,}|[A-Y]\d+[hv]?"
    r"|\[bot\]"
)


async def screens(service, page):
    """Yields while `page` shows each screen. It reads no word, so it works in any language."""
    for name, (address, proof) in (await a_busy_site(service)).items():
        await page.goto(f"{service.sign_in.web_url}{address}")
        await expect(page.locator(proof).first).to_be_visible()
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


@pytest.mark.parametrize("language", languages())
async def test_every_language_fits_a_phone(service, address, open_page, language):
    page = await signed_in_page(service, open_page, language)
    async for screen in screens(service, page):
        assert await page.get_attribute("html", "lang") == language.replace("_", "-")
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360, screen
        assert await page.evaluate(CUT_OFF) == [], screen
        assert await page.evaluate(BROKEN_WORDS) == [], screen
        assert not re.search(r"\{\w+\}|undefined|\[object|`", await page.evaluate(ALL_WORDS)), screen


@pytest.mark.usefixtures("_axe")
@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_every_page_passes_axe(service, address, open_page, scheme):
    page = await signed_in_page(service, open_page, None)
    await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    faults = {screen: await accessibility_faults(page) async for screen in screens(service, page)}
    assert {screen: found for screen, found in faults.items() if found} == {}
