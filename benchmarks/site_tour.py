"""Asks the site for every route, as the two players of the tour in Discord and a guest."""

import re

from benchmarks.metering import Meter
from bot.web import pages, plain_pages
from bot.web.api import API
from bot.web.core import files
from bot.web.core.site import Access
from tests.bots.support import placed_bot
from tests.i18n.tour import Tour, open_a_tournament
from tests.walk.answers import tried
from tests.walk.world import Uncounted
from tests.web.support import Client, heard, hidden_cells, http_session, secret_in, served

PARAMETER = re.compile(r"\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}")


def every_route() -> set[str]:
    routes = (*files.routes, *pages.routes, *plain_pages.routes, *API)
    return {route.method + " " + PARAMETER.sub(r"{\1}", route.path) for route in routes}


class MeasuredClient(Client):
    def __init__(self, address, http, meter: Meter, routes_served: list[str]) -> None:
        super().__init__(address, http)
        self.meter, self.routes_served = meter, routes_served

    async def send(self, method, path, body=None, **headers):
        with self.meter.measuring(path) as cost:
            response = await super().send(method, path, body, **headers)
            cost.name = f"{method} {self.routes_served[-1]}"
        if response.status != 200:
            raise RuntimeError(f"{method} {path} answered {response.status}: {await response.text()}")
        return response


async def visit_everything(tour: Tour, meter: Meter) -> None:
    """It ends with the first player being forgotten."""
    routes_served = []
    options = {
        "access": Access.OPEN,
        "rates": Uncounted(),
        "observers": [lambda route, *_: routes_served.append(route)],
    }
    async with served(tour.service, **options) as address, http_session() as http:
        ann, bob, guest = (MeasuredClient(address, http, meter, routes_served) for _ in range(3))
        await ann.enter(await tour.service.sign_in.new_link(tour.ann.actor))
        await bob.enter(await tour.service.sign_in.new_link(tour.bob.actor))
        await guest.become_a_guest("Gwen")
        await _look_around(ann)
        await _against_the_computer(tour, ann, bob)
        await _in_duels(tour, ann, bob)
        await _with_strangers(tour, ann, bob)
        await _in_a_party(ann, bob)
        await _in_a_race(tour, ann)
        await _with_a_bot(tour, ann, bob)
        await ann.send("GET", "api/export")
        await _sign_in_a_guest(tour, guest)
        await guest.become_a_guest("Gus")  # Who is left to expire.
        await ann.post("forget-me")


async def _look_around(ann: MeasuredClient) -> None:
    for path in ("session", "home", "form", "inbox", "watch", "insights", "profiles/me", "profiles/me/games"):
        await ann.get(path)
    for table in ("rating", "daily", "puzzles"):
        await ann.get(f"leaderboard?table={table}")
    await ann.post("settings", notices="mention")
    puzzle = await ann.post("puzzle")
    await ann.get(puzzle["path"])
    await ann.post(puzzle["path"], cell=None)
    for path in (*pages.PAGES, "/manifest.json", "/privacy", "/static/icon-192.png", f"/{files.files_folder()}/app.js"):
        await ann.send("GET", PARAMETER.sub("1", path).removeprefix("/"))


async def _against_the_computer(tour: Tour, ann: MeasuredClient, bob: MeasuredClient) -> None:
    path = _path(await ann.post("games", opponent="easy"))
    await ann.post(f"{path}/shuffle")
    await ann.post(f"{path}/place", ships=[{"cell": 10 * row, "vertical": False} for row in range(5)])
    game = await ann.get(path)
    ships, water = await hidden_cells(tour.service, game["id"])
    for cell in (ships[0], *water[:8], *ships[1:]):
        game = await ann.fire(game, cell)
    for read in (f"{path}/review", f"{path}/heat/5", f"retry/{game['id']}/1"):
        await ann.get(read)
    await ann.post(f"retry/{game['id']}/1", cell=None)
    await ann.post(f"{path}/share")
    await bob.post(f"{_path(await bob.post(f'{path}/against/0'))}/resign")
    await ann.post(f"{path}/unshare")
    for button in (f"{path}/again", f"{path}/harder", "daily"):
        following = _path(await ann.post(button))
        if button != "daily":
            await ann.post(f"{following}/hint")
        await ann.post(f"{following}/resign")


async def _in_duels(tour: Tour, ann: MeasuredClient, bob: MeasuredClient) -> None:
    path = _path(await ann.post("duels"))
    invitation = f"invitations/{secret_in((await ann.post(f'{path}/invite'))['link'])}"
    await bob.get(invitation)
    await bob.post(invitation)
    for player in (ann, bob):
        await player.post(f"{path}/ready")
    for topic in ("inbox", path.replace("games", "game")):
        with ann.meter.measuring("GET /api/live"):
            async with ann.following(topic) as socket:
                await heard(socket)
    for player in (ann, bob, ann):
        if (game := await player.get(path))["yourTurn"]:
            await player.fire(game, min(set(range(100)) - tried(game["target"])))
    await ann.post(f"{path}/resign")
    await ann.post(f"{path}/react", reaction="good_game")
    await bob.get(f"{path}/reactions")
    for button in ("again", "challenge"):
        await bob.post(f"{_path(await ann.post(f'{path}/{button}'))}/decline")


async def _with_strangers(tour: Tour, ann: MeasuredClient, bob: MeasuredClient) -> None:
    await bob.post("lobby/wait")
    path = _path(await ann.post("lobby/search"))
    for player in (ann, bob):
        await player.post(f"{path}/ready")
    await ann.post(f"{path}/resign")
    await ann.post(f"{path}/block", reason="name")
    await ann.post("settings", unblock=True)
    await tour.slash(tour.ann, "duel", opponent=tour.bob)
    path = f"games/{max(view.id for view in await tour.service.games.inbox(tour.ann.actor))}"
    await bob.post(f"{path}/accept")
    await tour.wait(900)  # Neither gets ready.
    await ann.post(f"{_path(await ann.post(f'{path}/own-pace'))}/resign")


async def _in_a_party(ann: MeasuredClient, bob: MeasuredClient) -> None:
    party = await ann.post("parties")
    path = f"parties/{party['id']}"
    await bob.post(f"invitations/{secret_in((await ann.post(f'{_path(party)}/invite'))['link'])}")
    await ann.post(f"{path}/add-computer")
    party = await ann.post(f"{path}/start")
    own_cells = {cell for ship in party["sea"]["ships"] for cell in ship}
    await ann.post(f"{path}/pick", round=party["round"], cell=min(set(range(64)) - own_cells))
    for player in (bob, ann):
        await player.post(f"{path}/leave")
    await ann.post(f"{path}/block", seat=1)
    await ann.post("settings", unblock=True)
    following = await ann.post(f"{path}/again")
    await bob.post(f"{path}/again")
    (bobs_seat,) = (await ann.get(_path(following)))["evening"]["removable"]
    await ann.post(f"parties/{following['id']}/remove", key=bobs_seat["key"])
    await ann.post(f"parties/{following['id']}/leave")


async def _in_a_race(tour: Tour, ann: MeasuredClient) -> None:
    await open_a_tournament(tour, format="race", deadline="1h")
    (race,) = await tour.service.tournaments.listed(tour.server.guild.id)
    for action in ("leave", "join"):
        await ann.post(f"tournaments/{race.id}/{action}")
    await tour.slash(tour.ann, "tournament start")
    await ann.get(f"tournaments/{race.id}")
    await ann.post(f"tournaments/{race.id}/play")


async def _with_a_bot(tour: Tour, ann: MeasuredClient, bob: MeasuredClient) -> None:
    await ann.post("bots", name="Idle")  # It is left for her being forgotten.
    bot, _token = await placed_bot(tour.service, tour.clock, tour.ann.actor)
    path = f"bots/{bot.player.handle}"
    for read in ("bots", path):
        await bob.get(read)
    await bob.post(f"{_path(await bob.post(f'{path}/play'))}/resign")
    for action in ("token", "revoke", "fresh-start", "delete"):
        await ann.post(f"{path}/{action}")


async def _sign_in_a_guest(tour: Tour, guest: MeasuredClient) -> None:
    await guest.post("games")
    await guest.post("guest/link")
    await guest.enter(await tour.service.sign_in.new_link(tour.ann.actor))
    await guest.post("sign-out")


def _path(game: dict) -> str:
    return f"games/{game['id']}"
