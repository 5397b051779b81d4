"""A cache that keeps files across an upgrade never mixes two releases, and no page reloads in a loop."""

import posixpath
import re
import shutil

import pytest
from playwright.async_api import expect

from bot.web.core import files
from bot.web.core.site import Access
from tests.web.browser import PHONE, link
from tests.web.support import files_named_by, main_script, on_sqlite_alone

pytestmark = on_sqlite_alone()


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


def forget_the_files():
    for value in vars(files).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """From then on, the site serves a release in which one file differs."""

    def change(name):
        release = shutil.copytree(files.STATIC, tmp_path / "static")
        (release / name).write_bytes((release / name).read_bytes() + b"\n")
        monkeypatch.setattr(files, "STATIC", release)
        forget_the_files()

    yield change
    forget_the_files()


async def files_of_a_game(client):
    """Those that its document names, and the pictures that its stylesheet does."""
    named = {path for path in await files_named_by(client, "game/1") if not path.endswith(".png")}
    (stylesheet,) = (path for path in named if path.endswith(".css"))
    pictures = re.findall(r'url\("(.*?)"\)', await (await client.send("GET", stylesheet)).text())
    return named | {posixpath.normpath(f"{stylesheet}/../{picture}") for picture in pictures}


@pytest.mark.parametrize("changed", ["core/text.js", "pages/settings.js", "styles/board.css", "hit.svg"])
async def test_no_address_of_one_release_is_used_by_the_next(stranger, upgrade, changed):
    before = await files_of_a_game(stranger)
    upgrade(changed)
    assert not before & await files_of_a_game(stranger)


async def test_files_may_be_kept_for_good_and_the_document_that_names_them_may_not(stranger):
    for path in await files_of_a_game(stranger):
        assert (await stranger.send("GET", path)).headers["Cache-Control"] == "max-age=31536000, immutable"
    assert (await stranger.send("GET", "game/1")).headers["Cache-Control"] == "no-cache"


async def test_another_releases_address_gets_nothing_that_a_cache_could_keep(stranger, upgrade):
    script = await main_script(stranger)
    upgrade("app.js")
    answer = await stranger.send("GET", script)
    assert answer.status == 404
    assert answer.headers["Cache-Control"] == "no-store"


def documents_asked_for(page):
    documents = []
    page.on("request", lambda request: request.is_navigation_request() and documents.append(request.url))
    return documents


@pytest.mark.slow
async def test_a_page_that_was_open_during_an_upgrade_reloads_once_and_goes_on(address, open_page, upgrade):
    page = await open_page(str(address), PHONE)
    await expect(link(page, "Settings")).to_be_visible()
    documents = documents_asked_for(page)
    upgrade("core/text.js")
    await link(page, "Settings").tap()
    await expect(link(page, "Privacy")).to_be_visible()
    assert documents == [f"{address}settings"]


@pytest.mark.slow
async def test_a_script_that_never_loads_costs_one_reload_even_where_nothing_can_be_stored(address, open_page):
    page = await open_page(str(address), PHONE)
    await expect(link(page, "Settings")).to_be_visible()
    await page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Refused') }")
    await page.route("**/pages/settings.js", lambda route: route.fulfill(status=404))
    documents = documents_asked_for(page)
    await link(page, "Settings").tap()
    await expect(page.get_by_role("heading", name="This page did not load.")).to_be_visible()
    assert documents == [f"{address}settings"]
