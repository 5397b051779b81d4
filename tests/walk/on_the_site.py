"""What somebody does on the site, through its API. What can be pressed or opened comes from each answer."""

import json
import re

from bot.game.reactions import Reaction
from bot.service.lobby.admission import digest_of
from bot.web.api import API
from tests.support.games import query
from tests.walk import in_discord
from tests.walk.actors import GUEST_NAMES
from tests.walk.answers import check_name, check_page, check_reason, tried
from tests.walk.world import SITE
from tests.web.support import Client


def action(name):
    return lambda page: name in page["actions"]


def is_own_game(*statuses):
    return lambda page: page["isOwn"] and page["status"] in statuses


# The buttons of a game's, a party's or a tournament's page, and when that page shows them.
ON_A_PAGE = {
    "games/{id}/fire": lambda page: is_own_game("live")(page) and page["yourTurn"],
    "games/{id}/place": action("place"),
    "games/{id}/shuffle": action("place"),
    "games/{id}/resign": action("resign"),
    "games/{id}/again": action("again"),
    "games/{id}/challenge": lambda page: {"again", "report", "react"} <= {*page["actions"]},  # From a history.
    "games/{id}/harder": lambda page: page["harder"],
    "games/{id}/share": action("share"),
    "games/{id}/unshare": action("share"),
    "games/{id}/accept": action("accept"),
    "games/{id}/decline": is_own_game("challenge"),
    "games/{id}/ready": action("ready"),
    "games/{id}/own-pace": action("at_own_pace"),
    "games/{id}/invite": action("invite"),
    "games/{id}/hint": action("hint"),
    "games/{id}/block": action("report"),
    "games/{id}/react": action("react"),
    "games/{id}/against/{seat}": lambda page: not page["isOwn"] and page["tally"] is not None,
    "parties/{id}/again": action("again"),
    "parties/{id}/start": action("start"),
    "parties/{id}/{change}-computer": action("add_computer"),
    "parties/{id}/pick": lambda page: page["status"] == "live" and page["yourTurn"],
    "parties/{id}/leave": action("leave"),
    "parties/{id}/remove": action("remove"),
    "parties/{id}/block": action("report"),
    "tournaments/{id}/{action}": lambda page: {"join", "leave", "quit"} & {*page["actions"]},
    "tournaments/{id}/play": action("play"),
}
ALSO_IN_A_PARTY = {"games/{id}/react": action("react"), "games/{id}/invite": action("invite")}
TEMPTING = {"accept": 8, "ready": 8, "invite": 8, "share": 4, "block": 4, "again": 3, "start": 2, "leave": 0.3}
# The buttons that need no game, and how tempting each is.
AT_HOME = {
    "games": 2,
    "duels": 5,
    "parties": 2,
    "daily": 1,
    "lobby/search": 3,
    "lobby/wait": 3,
    "puzzle": 0.3,
    "settings": 1,
    "sign-out": 0.3,
    "forget-me": 0.3,
}
BY_THEIR_OWN_STEPS = {"session", "guest", "guest/link", "invitations/{secret}", "puzzle/{id}", "retry/{id}/{number}"}
WITH_BOTS = {"bots", *(f"bots/{{handle}}/{action}" for action in ("token", "revoke", "fresh-start", "delete", "play"))}
NOT_WALKED = {"activity"}  # Discord must vouch for it, which simcord cannot.
KNOWN_POSTS = {*ON_A_PAGE, *AT_HOME, *BY_THEIR_OWN_STEPS, *WITH_BOTS, *NOT_WALKED}


def registered_posts():
    paths = (route.path.removeprefix("/api/") for route in API if route.method == "POST")
    return {re.sub(r"\{(\w+):(?:[^{}]|\{[^{}]*\})*\}", r"{\1}", path) for path in paths}


async def request(world, browser, path, body=None, *, just_offered=False):
    """A POST if there is a body. Returns the answer, or None for a refusal."""
    client, method = Client(world.rng.choice(world.addresses), world.http), "GET" if body is None else "POST"
    response = await client.send(method, f"api/{path}", body, Host="localhost", Origin=SITE[:-1], **browser.headers)
    text = await response.text()
    outcome = f"{response.status} {text[:120]}" if response.status != 200 else "200"
    world.tell(f"{browser.name} ({browser.player_id or 'visitor'})", f"{method} {path} {body or ''} -> {outcome}")
    assert response.status in (200, 401, 409), f"{method} {path} answered {outcome}"
    for cookie in response.cookies.values():
        browser.headers["Cookie"] = f"{cookie.key}={cookie.value}"
    answer = json.loads(text)
    if response.status != 200:
        if just_offered and response.status == 409:
            check_reason(answer["error"])
        return None
    # An invitation names its sender to anybody, and a party's players see each other even if they leave at once.
    is_in_a_party = answer.get("kind") == "party" and (answer["seat"] is not None or answer["evening"]["isWaiting"])
    if not path.startswith("invitations/") and not is_in_a_party:
        world.shown.append((browser.player_id, text))
    world.note_links(text)
    if "actions" in answer:
        check_page(answer, browser.pages.pop(_address(answer), None))
        browser.pages[_address(answer)] = answer
    return answer


async def open_the_site(world, browser):
    player = (await request(world, browser, "session"))["player"]
    player_id = player and int(player["id"])
    world.shown[-1] = (player_id, json.dumps(player))
    browser.player_id, browser.is_guest = player_id, bool(player and player["isGuest"])
    if browser.is_guest:
        check_name(player["name"])


async def begin_something(world, browser):
    await _be_somebody(world, browser)
    route = world.pick(AT_HOME)
    world.used[route] += 1
    answer = await request(world, browser, route, _body_at_home(world.rng, route))
    if route in ("sign-out", "forget-me"):
        await open_the_site(world, browser)
    elif answer and route == "puzzle":
        await request(world, browser, answer["path"], {"cell": world.rng.choice([None, 0, 44])})
    elif answer and "actions" in answer:
        await press_on(world, browser, answer)


async def carry_on(world, browser):
    """With something that home lists."""
    await open_the_site(world, browser)
    if home := await request(world, browser, "home"):
        cards = [*home["inbox"]["games"], *home["inbox"]["endings"]]
        if paths := [f"game/{card['id']}" for card in cards] + _paths_in(home):
            await press_on(world, browser, await _open(world, browser, world.rng.choice(paths)))


async def look_around(world, browser):
    """From a list, by its links and those of the pages that follow."""
    await open_the_site(world, browser)
    start = world.rng.choice(["leaderboard", "watch", "profiles/me", "profiles/me/games", "insights", "inbox"])
    answer = await request(world, browser, start)
    paths = _paths_in([answer, *browser.pages.values()])
    for _ in range(3):
        if paths:
            paths = _paths_in(await _open(world, browser, world.rng.choice(paths)))


async def follow_a_link(world, browser):
    if not world.links:
        return
    link = world.pick_recent(world.links)
    await _be_somebody(world, browser)
    page = await _open(world, browser, link)
    if page and link.startswith("invite/"):
        if page["refusal"] or page["ownGameId"]:
            return
        page = await request(world, browser, link.replace("invite/", "invitations/"), {}, just_offered=True)
    await press_on(world, browser, page)


async def press_in_an_old_tab(world, browser):
    await open_the_site(world, browser)
    if browser.pages:
        page = world.rng.choice(list(browser.pages.values()))
        if routes := _offered(page):
            await press(world, browser, page, world.rng.choice(routes), just_offered=False)


async def pester(world, browser):
    """Asks for a rematch and withdraws it, over and over."""
    await open_the_site(world, browser)
    over = [page for page in browser.pages.values() if page.get("status") == "finished"]
    over = [page for page in over if "again" in page["actions"]]
    if not over:
        return
    page = world.pick_recent(over)
    for _ in range(5):
        if not (offer := await request(world, browser, f"{_address(page)}/again", {})):
            return
        await request(world, browser, f"{_address(offer)}/{'leave' if offer['kind'] == 'party' else 'decline'}", {})


async def sign_in(world, browser):
    """With a member's link from Discord. What a guest had goes with them."""
    await open_the_site(world, browser)
    if browser.is_guest:
        await request(world, browser, "settings", {})
    member = world.rng.choice(world.members)
    blocked = await _blocked_by(world, browser.player_id) if browser.is_guest else set()
    blocked -= {await digest_of(world.service.store, member.player_id)}  # Nobody blocks their own account.
    link = await in_discord.link_to_the_site(world, member)
    await request(world, browser, "session", {"secret": link.rpartition("/")[2]}, just_offered=True)
    await open_the_site(world, browser)
    assert browser.player_id == member.player_id, "The link signed somebody else in"
    assert blocked <= await _blocked_by(world, member.player_id), "Signing in lost a guest's blocks"


async def carry_to_another_browser(world, browser):
    """A guest's link is opened elsewhere, where there may be a visitor, another guest or a member."""
    await open_the_site(world, browser)
    if not browser.is_guest:
        return
    link = await request(world, browser, "guest/link", {}, just_offered=True)
    other = world.rng.choice(world.browsers)
    body = {"secret": link["link"].rpartition("/")[2], "joinsGuests": True}
    if await request(world, other, "session", body):
        await open_the_site(world, other)
        assert other.player_id == browser.player_id, "The link signed somebody else in"


async def move(world, browser, game_id, cells):
    """Gets ready, fires at the first of `cells`, or picks. Returns whether there was anything to do."""
    page = await request(world, browser, f"games/{game_id}")
    for route in ("games/{id}/ready", "games/{id}/fire", "parties/{id}/pick"):
        if page and route in _offered(page):
            return bool(await press(world, browser, page, route, cells=cells))
    return False


async def press(world, browser, page, route, *, just_offered=True, cells=()):
    """`cells` are where to fire first."""
    rng, button = world.rng, route.rpartition("/")[2]
    world.used[route] += 1
    entry = next((each for each in page["actions"] if each in ("join", "leave", "quit")), None)
    change = "remove" if "remove_computer" in page["actions"] and rng.random() < 0.3 else "add"
    path = route.format(id=page["id"], seat=page.get("seat"), action=entry, change=change)
    body = {}
    if button == "fire":
        untried = [
            cell for cell in (*cells, *_open_cells(rng, page, page["target"])) if cell not in tried(page["target"])
        ]
        body = {"stamp": page["stamp"], "cells": list(dict.fromkeys(untried))[: page["volley"]]}
    elif button == "pick":
        body = {"round": page["round"], "cell": _open_cells(rng, page, page["sea"])[0]}
    elif button == "place":
        ships = [sorted(ship) for ship in page["own"]["ships"]]
        body = {"ships": [{"cell": ship[0], "vertical": ship[-1] - ship[0] >= len(ship)} for ship in ships]}
    elif button == "react":
        body = {"reaction": rng.choice(list(Reaction)).value}
    elif button == "remove":
        body = {"key": rng.choice(page["evening"]["removable"])["key"]}
    elif button == "block":
        body = {"reason": rng.choice([None, "name", "cheating"])}
        if page["kind"] == "party":
            body["seat"] = rng.choice(page["blockable"])
    answer = await request(world, browser, path, body, just_offered=just_offered)
    if answer and button == "fire":
        assert {*body["cells"]} <= tried(answer["target"]), "An answered shot is not on the board"
    if answer and button == "pick" and answer["round"] == page["round"] and answer["status"] == "live":
        assert answer["pick"] == body["cell"], "An answered pick is lost"
    return answer


async def press_on(world, browser, page):
    while page and "actions" in page and (routes := _offered(page)) and world.rng.random() < 0.8:
        route = world.pick({route: TEMPTING.get(route.rpartition("/")[2], 1) for route in routes})
        page = await press(world, browser, page, route)


async def _blocked_by(world, player_id):
    return {row[0] for row in await query(world.service, f"SELECT digest FROM blocks WHERE player_id = {player_id}")}


async def _be_somebody(world, browser):
    await open_the_site(world, browser)
    if browser.player_id is None:
        await request(world, browser, "guest", {"name": world.rng.choice(GUEST_NAMES)}, just_offered=True)
        await open_the_site(world, browser)


async def _open(world, browser, path):
    """Asks what the page at that address asks. Returns the last answer."""
    match path.split("/"):
        case ["game", game_id]:
            return await request(world, browser, f"games/{game_id}")
        case ["review", game_id, *seat]:
            review = await request(world, browser, f"games/{game_id}/review?seat={seat[0] if seat else 0}")
            if review and review["game"]["isOwn"] and review["costliest"]:
                await request(world, browser, f"retry/{game_id}/1", {"cell": None})
            return review and review["game"]
        case ["invite", secret]:
            return await request(world, browser, f"invitations/{secret}")
        case ["bots", *_]:
            return await request(world, browser, path)
        case ["tournament", tournament_id]:
            return await request(world, browser, f"tournaments/{tournament_id}")
        case ["profile", *whose]:
            handle = whose[0] if whose else "me"
            await request(world, browser, f"profiles/{handle}")
            history = await request(world, browser, f"profiles/{handle}/games")
            if history and whose:
                world.profiles.append((browser.player_id, int(handle), _paths_in(history)))
            return history
    raise AssertionError(f"The walk cannot open {path}")


def _offered(page):
    folder = {"game": "games", "party": "parties"}.get(page.get("kind"), "tournaments")
    buttons = {route: is_shown for route, is_shown in ON_A_PAGE.items() if route.startswith(folder)}
    buttons |= ALSO_IN_A_PARTY if folder == "parties" else {}
    return [route for route, is_shown in buttons.items() if is_shown(page)]


def _address(page):
    return {"game": "games", "party": "parties"}.get(page.get("kind"), "tournaments") + f"/{page['id']}"


def _paths_in(answer):
    return re.findall(r'"path": "([^"]+)"', json.dumps(answer))


def _open_cells(rng, page, board):
    """In a party, a player's own ships are on the same sea."""
    taken = {*tried(board), *board["cleared"], *(cell for ship in board["ships"] for cell in ship)}
    cells = [cell for cell in range(page["rules"]["rows"] * page["rules"]["cols"]) if cell not in taken]
    return rng.sample(cells, len(cells))


def _body_at_home(rng, route):
    if route == "games":
        opponent, turns = rng.choice(["solo", "easy", "normal"]), rng.choice(["alternate", "salvo"])
        return in_discord.SMALL_BOARD | {"opponent": opponent, "turns": turns}
    if route == "duels":
        return in_discord.SMALL_BOARD | {"pace": rng.choice(["live", "own"])}
    if route == "settings":
        return rng.choice([{"unblock": True}, {"shows_name": rng.random() < 0.3}, {"notices": "dm"}])
    return {}
