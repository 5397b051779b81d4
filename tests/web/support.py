"""A site on a port of its own, and a client that talks to it as the page does."""

import asyncio
import re
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from bot.game.board.grid import cells_of, union
from bot.web.core.site import Site
from bot.web.server import listen, serving


@asynccontextmanager
async def served(service, port=0, public_url=None, **options):
    """Yields the address at which it listens. `options` are the site's."""
    listener = listen("127.0.0.1", port, "")
    address = URL(f"http://127.0.0.1:{listener.getsockname()[1]}/")
    async with serving(Site(service, URL(public_url or address), **options), listener):
        yield address


class Client:
    def __init__(self, address, http):
        self.address, self.http = address, http
        self.headers = {"Origin": str(address.origin())}

    async def send(self, method, path, body=None, **headers):
        """A header that is None is left out."""
        headers = {name: value for name, value in (self.headers | headers).items() if value is not None}
        response = await self.http.request(method, f"{self.address}{path}", json=body, headers=headers)
        await response.read()
        return response

    async def get(self, path):
        return await _content(await self.send("GET", f"api/{path}"))

    async def post(self, path, **body):
        return await _content(await self.send("POST", f"api/{path}", body))

    async def enter(self, link):
        return self._keeping_cookie(await self.send("POST", "api/session", {"secret": secret_in(link)}))

    async def become_a_guest(self, name="", link=None, **more):
        body = {"name": name, "invitation": link and secret_in(link), **more}
        return self._keeping_cookie(await self.send("POST", "api/guest", body))

    async def refusal(self, path, method="POST", **body):
        answer = await self.send(method, f"api/{path}", body if method == "POST" else None)
        return answer.status, (await answer.json()).get("error")

    def socket(self, **headers):
        return self.http.ws_connect(f"{self.address}api/live", headers=self.headers | headers)

    @asynccontextmanager
    async def following(self, topic):
        async with self.socket() as socket:
            await socket.send_json({"topic": topic})
            yield socket

    def _keeping_cookie(self, response):
        for cookie in response.cookies.values():
            self.headers["Cookie"] = f"{cookie.key}={cookie.value}"
        return response

    async def fire(self, game, *cells):
        return await self.post(f"games/{game['id']}/fire", stamp=game["stamp"], cells=cells)


def http_session():
    """Each Client keeps its own cookie."""
    return aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar(), connector=aiohttp.TCPConnector(limit=0))


def secret_in(link):
    return link.rpartition("/")[2]


async def files_named_by(client, page=""):
    """The addresses of the scripts, styles and icons that a page's document names."""
    return re.findall(r'"(static/[^"]+)"', await (await client.send("GET", page)).text())


async def main_script(client):
    return next(path for path in await files_named_by(client) if path.endswith("/app.js"))


async def heard(socket):
    """The next content, past any pulse."""
    async with asyncio.timeout(20):
        while "topic" not in (message := await socket.receive_json()):
            pass
    return message["content"]


async def hidden_cells(service, game_id, seat=0):
    """The untried cells that `seat` would hit, ship by ship, and those that it would miss."""
    game = (await service.store.load(int(game_id))).game
    untried, ships = game.charts[seat].untried, game.layouts[1 - seat]
    return [cell for ship in ships for cell in cells_of(ship & untried)], cells_of(untried & ~union(ships))


async def eventually(question, answer):
    async with asyncio.timeout(20):
        while await question() != answer:  # noqa: ASYNC110 (another task's polling makes it true)
            await asyncio.sleep(0.01)


async def _content(response):
    assert response.status == 200, await response.text()
    return await response.json()


def on_sqlite_alone(*marks):
    """For tests of what no database changes."""
    return [pytest.mark.parametrize("database_url", ["sqlite"], indirect=True), *marks]
