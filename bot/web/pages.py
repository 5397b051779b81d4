"""The site's addresses. Each gets the same document, with its own scripts and a preview for whoever shares it."""

from contextlib import suppress
from functools import cache, partial
from html import escape
from string import Template

import orjson
from aiohttp import web

from bot.game.errors import Refusal
from bot.game.match.viewers import Viewer
from bot.i18n.languages import speaking
from bot.i18n.messages import _
from bot.render.core.titles import product_name
from bot.web.core.files import File, files_folder, modules_for, send
from bot.web.core.pasted_links import drop_tail_of_query
from bot.web.core.replies import browser_language
from bot.web.core.request import ID, id_from
from bot.web.core.site import SITE
from bot.web.core.texts import STATIC
from bot.web.duels.responses import invitation_json
from bot.web.live.responses import card_of
from db.core.errors import StorageError

PAGES = {
    "/": "home",
    "/play": "home",
    "/find": "find",
    "/friend": "friend",
    "/party": "new-party",
    "/invite/{secret:[A-Za-z0-9_-]*[A-Za-z0-9]}": "invite",
    f"/game/{ID}": "game",
    f"/game/{ID}/place": "game",
    f"/review/{ID}": "review",
    f"/review/{ID}/{{seat:[01]}}": "review",
    f"/retry/{ID}/{{number:[0-9]}}": "puzzle",
    "/puzzle": "puzzle",
    f"/puzzle/{ID}": "puzzle",
    "/profile": "profile",
    f"/profile/{ID}": "profile",
    "/leaderboard": "leaderboard",
    "/bots": "ladder",
    f"/bots/{ID}": "bot",
    "/watch": "watch",
    f"/tournament/{ID}": "tournament",
    "/settings": "settings",
    "/join-guests": "join-guests",
}
ICON_SIDES = 192, 512

routes = web.RouteTableDef()


@routes.get("/manifest.json")
async def manifest(request: web.Request) -> web.Response:
    with speaking(browser_language(request)):
        described = {"name": product_name(), "description": _pitch()}
    icons = [{"src": f"static/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in ICON_SIDES]
    look = {"start_url": ".", "display": "standalone", "background_color": "#0c1424", "theme_color": "#0c1424"}
    return send(request, File.of("application/manifest+json", orjson.dumps(described | look | {"icons": icons})))


async def document(script: str, depth: int, request: web.Request) -> web.Response:
    site, language = request.app[SITE], browser_language(request)
    if "frame_id" in request.query:
        # An Activity cannot be reloaded, so it takes every module now, before an upgrade can rename them.
        scripts = ["core/activity.js", *(f"pages/{name}.js" for name in PAGES.values())]
    else:
        drop_tail_of_query(request)
        scripts = [f"pages/{script}.js"]
    # Named here, the modules load together, rather than each after the one that imports it.
    modules = sorted(modules_for("app.js").union(*map(modules_for, scripts)))
    with speaking(language):
        headline, description = await _preview(script, request)
        texts = {
            "language": language.replace("_", "-"),
            "root": "../" * depth or "./",
            "files": files_folder(),
            "title": product_name(),
            "headline": headline,
            "description": description,
            "picture": str(site.url / "static/icon-512.png"),
            "needs_scripts": _("This site needs JavaScript."),
            "too_old": _("This browser is too old for this site. Update it, or use another."),
            "offline": _("Reconnecting… Your game is safe."),
        }
    preloads = "".join(f'<link rel="modulepreload" href="{files_folder()}/{name}">' for name in modules)
    page = _template().substitute({name: escape(text) for name, text in texts.items()}, preloads=preloads)
    return send(request, File.of("text/html", page.encode()))


async def _preview(script: str, request: web.Request) -> tuple[str, str]:
    """Only what anybody with the link may see, whoever is signed in."""
    service = request.app[SITE].service
    with suppress(Refusal, StorageError):
        if script == "invite":
            invitation = invitation_json(await service.invitations.read(request.match_info["secret"]))
            return invitation["headline"], invitation["terms"]
        if script in ("game", "review"):
            game_id = id_from(request.match_info["id"])
            card = card_of(await service.onlookers.look(Viewer(), game_id))
            return card["title"], card["summary"]
    return product_name(), _pitch()


def _pitch() -> str:
    return _("Find and sink the hidden fleet before yours is sunk. Whom will you play?")


@cache
def _template() -> Template:
    return Template((STATIC / "index.html").read_text("utf-8"))


for _path, _script in PAGES.items():
    routes.get(_path)(partial(document, _script, _path.count("/") - 1))
