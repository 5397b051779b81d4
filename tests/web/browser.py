"""Drives the page in Chromium, as a player would."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=20_000)


@asynccontextmanager
async def chromium(*flags):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def cell(page, number):
    """Of the opponent's grid."""
    return page.get_by_role("grid").first.locator(".cell").nth(number)


def shots_shown(page, side="target"):
    return page.locator(f".{side} .cell:is([data-mark=miss], [data-mark=hit], [data-mark=sunk])")


def game_id(page):
    return int(page.url.partition("/game/")[2].partition("/")[0])


async def fire(page, *cells):
    """Taps each cell, and waits for its result."""
    for number in cells:
        await cell(page, number).click()
        await expect(cell(page, number)).not_to_have_attribute("data-mark", "")


async def route_shots(page, handler, **options):
    """Until the next load the socket hands every volley back unsent, so each is posted, and meets `handler`."""
    await page.route("**/fire", handler, **options)
    await page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (JSON.parse(text).cells) this.dispatchEvent(new MessageEvent("message", {data: '{"unfired": true}'}));
            else send.call(this, text);
        };
    }""")


async def drag(page, ship, to, *, drop=True):
    """By the mouse, holding the ship's top or left cell."""
    await expect(page.locator(".settling")).to_have_count(0)
    box, target = await ship.bounding_box(), await page.locator(".cell").nth(to).bounding_box()
    half = target["width"] / 2
    await page.mouse.move(box["x"] + half, box["y"] + half)
    await page.mouse.down()
    await page.mouse.move(target["x"] + half, target["y"] + half, steps=4)
    if drop:
        await page.mouse.up()


async def accessibility_faults(page):
    """Axe's findings of every severity."""
    await page.evaluate(AXE.read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations']}).then(({violations}) => ({violations}))")
    return [(fault["id"], fault["impact"], fault["nodes"][0]["html"][:200]) for fault in found["violations"]]
