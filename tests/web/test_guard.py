import asyncio
import re
import sys

import aiohttp
import pytest
from yarl import URL

from bot.exits import Exit, Fatal
from bot.service.core import admission
from bot.web.core import guard
from bot.web.core.files import STATIC, STYLES, files_folder, static_files
from bot.web.core.site import Site
from bot.web.core.texts import page_sentences
from bot.web.pages import PAGES
from bot.web.server import serving_web
from bot.web.typescript import TYPES_FILE, declarations
from tests.support.games import ANN, BOB
from tests.web.support import Client, main_script, on_sqlite_alone, served

pytestmark = on_sqlite_alone()

IN_USE = "[^(]+" if sys.platform == "win32" else "Address already in use"  # Windows says it in the host's language.


async def test_only_its_own_host_and_origin_are_served(ann):
    game = await ann.post("games")
    for path in ("", await main_script(ann), "api/home"):
        assert (await ann.send("GET", path, Origin=None)).status == 200
        assert (await ann.send("GET", path, Host="elsewhere.example")).status == 421
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null", None):
        assert (await ann.send("POST", f"api/games/{game['id']}/resign", Origin=origin)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await ann.socket(Origin="https://elsewhere.example")
    assert (await ann.get(f"games/{game['id']}"))["status"] == "live"


async def test_every_response_carries_a_strict_policy(ann):
    for path in ("", f"{files_folder()}/icon.svg", "api/home", "nothing", f"{files_folder()}/types.d.ts"):
        headers = (await ann.send("GET", path)).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
        assert not re.search(r"unsafe|\*|data:|http", policy)
        assert headers["X-Content-Type-Options"] == "nosniff"
    assert (await ann.send("GET", "api/home")).headers["Cache-Control"] == "no-store"


async def test_it_works_under_a_path_whether_or_not_the_proxy_strips_it(service, http):
    async with served(service, public_url="https://example.test/battleship/") as address:
        client = Client(address, http)
        client.headers = {"Host": "example.test:443", "Origin": "https://example.test"}
        link = await service.sign_in.new_link(ANN)
        (cookie,) = (await client.enter(link)).cookies.values()
        assert link.partition("#")[0] == "https://example.test/battleship/"
        assert cookie["path"] == "/battleship/"
        for path in ("", "api/home", "battleship/", "battleship/api/home", f"battleship/{files_folder()}/app.js"):
            assert (await client.send("GET", path)).status == 200


async def test_a_large_body_is_refused_with_or_without_a_length(ann):
    assert (await ann.send("POST", "api/games", {"fleet": "1" * guard.MAX_BODY_BYTES})).status == 413

    async def chunks():
        yield b" " * (guard.MAX_BODY_BYTES + 1)

    async with ann.http.post(f"{ann.address}api/games", data=chunks(), headers=ann.headers) as chunked:
        assert chunked.status == 413


@pytest.mark.parametrize("limit", [(guard, "MAX_IN_FLIGHT"), (admission, "MAX_IN_FLIGHT_PER_PLAYER")])
async def test_requests_past_a_limit_are_refused_at_once(service, ann, monkeypatch, limit):
    monkeypatch.setattr(*limit, 2)
    async with service.admission.one_at_a_time(ANN.id):  # The home page waits for this.
        requests = [asyncio.create_task(ann.send("GET", "api/home")) for _ in range(3)]
        refused = await next(asyncio.as_completed(requests, timeout=20))
        assert refused.status == 503
        assert "busy" in await refused.text()
    assert sorted(answer.status for answer in await asyncio.gather(*requests)) == [200, 200, 503]


async def test_a_port_in_use_is_explained(service, address):
    with pytest.raises(Fatal, match=f"127.0.0.1:{address.port}: {IN_USE}. Check WEB_HOST") as refusal:
        async with serving_web(Site(service, URL("https://example.test")), "127.0.0.1", address.port):
            pass
    assert refusal.value.code is Exit.BAD_SETTING


async def test_files_are_compressed(stranger):
    script = await stranger.send("GET", await main_script(stranger))
    assert script.headers["Content-Encoding"] == "gzip"
    assert script.content_type == "text/javascript"
    assert await script.read() == (STATIC / "app.js").read_bytes()


async def test_a_document_is_sent_only_when_changed(stranger):
    first = await stranger.send("GET", "")
    assert (await stranger.send("GET", "", **{"If-None-Match": first.headers["ETag"]})).status == 304


async def test_the_page_names_no_other_host_and_nothing_is_left_out(stranger):
    index = await (await stranger.send("GET", "")).text()
    own = "".join(file.plain.decode() for name, file in static_files().items() if not re.search("png|vendor", name))
    assert set(re.findall(r"https?://[^\s\"']+", own)) == {"http://www.w3.org/2000/svg"}
    assert sorted(STYLES) == sorted(file.stem for file in STATIC.glob("styles/*.css"))
    assert not re.findall(r'(?:href|src)="/', index)
    assert len(re.findall(r'\b(?:_|ngettext)\(\s*"', own)) == len(page_sentences())
    assert TYPES_FILE.read_text("utf-8") == declarations(), "run python -m bot.web.typescript"


async def test_every_page_has_a_real_address_whose_scripts_load(stranger):
    for route in PAGES:
        address = stranger.address / re.sub(r"\{[^/]*", "1", route)[1:]
        page = await (await stranger.http.get(address)).text()
        root = address.join(URL(re.search('<base href="(.*?)"', page)[1]))
        assert root == stranger.address
        assert f"{files_folder()}/pages/{PAGES[route]}.js" in page
    manifest = await (await stranger.send("GET", "manifest.json")).json(content_type=None)
    assert [(await stranger.send("GET", icon["src"])).content_type for icon in manifest["icons"]] == ["image/png"] * 2


async def test_a_tab_is_told_when_another_has_signed_in_as_somebody_else(ann):
    statuses = [(await ann.send("GET", "api/home", **{"X-Player": str(each.id)})).status for each in (ANN, BOB)]
    assert statuses == [200, 401]


async def test_an_address_without_its_last_slash_leads_to_the_board(service, http):
    async with served(service, public_url="https://games.example/battleship/") as address:
        response = await http.get(f"{address}battleship", headers={"Host": "games.example"}, allow_redirects=False)
    assert response.status == 308
    assert response.headers["Location"] == "https://games.example/battleship/"
