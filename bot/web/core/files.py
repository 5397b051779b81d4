"""Serves the page and its scripts, from memory and compressed."""

import gzip
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from aiohttp import web

from bot.i18n.languages import speaking
from bot.i18n.messages import _
from bot.web.core.replies import browser_language
from bot.web.core.texts import product_name

STATIC = Path(__file__).parents[1] / "static"
# Not the system's own table, which on Windows can call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

routes = web.RouteTableDef()


class File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str

    @staticmethod
    def of(content_type: str, plain: bytes) -> "File":
        return File(content_type, plain, gzip.compress(plain), f'W/"{sha256(plain).hexdigest()[:16]}"')


@routes.get("/")
async def index(request: web.Request) -> web.Response:
    return _send(request, _index(browser_language(request)))


@routes.get("/static/{name:.+}")
async def static(request: web.Request) -> web.Response:
    if file := static_files().get(request.match_info["name"]):
        return _send(request, file)
    raise web.HTTPNotFound


@cache
def static_files() -> dict[str, File]:
    return {
        path.relative_to(STATIC).as_posix(): File.of(_TYPES[path.suffix], path.read_bytes())
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def _index(language: str) -> File:
    # Named here, the modules load together, rather than each after the one that imports it.
    scripts = [name for name in static_files() if name.endswith(".js")]
    with speaking(language):
        page = Template((STATIC / "index.html").read_text("utf-8")).substitute(
            language=language.replace("_", "-"),
            title=escape(product_name()),
            preloads="".join(f'<link rel="modulepreload" href="static/{name}">' for name in scripts),
            needs_scripts=escape(_("The web board needs JavaScript.")),
            offline=escape(_("Reconnecting… Your game is safe.")),
        )
    return File.of("text/html", page.encode())


def _send(request: web.Request, file: File) -> web.Response:
    """A browser asks each time whether its copy still holds, so an upgrade never mixes old scripts with new."""
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
    if request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    body = file.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = file.compressed, "gzip"
    return web.Response(body=body, headers=headers, content_type=file.content_type, charset="utf-8")
