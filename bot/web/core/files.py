"""Serves the site's scripts, styles and icons, from memory and compressed."""

import gzip
import posixpath
import re
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web

from bot.web.core.texts import STATIC

# Not the system's own table, which on Windows can call a script plain text.
_TYPES = {".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
# Served as one file, in this order.
STYLES = "base controls board cells ships effects home forms lists game party news review prose wide reactions".split()  # noqa: SIM905
_IMPORT = re.compile(rb'^(?:import .*|\}) from "(\..+)";\r?$', re.MULTILINE)

routes = web.RouteTableDef()


class File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str

    @staticmethod
    def of(content_type: str, plain: bytes) -> "File":
        return File(content_type, plain, gzip.compress(plain), f'W/"{sha256(plain).hexdigest()[:16]}"')


@routes.get(r"/static/{icon:icon-[0-9]+\.png}")
async def icon(request: web.Request) -> web.Response:
    """Home screens and links' previews remember these addresses, so they stay the same in every release."""
    return send(request, _file_named(request.match_info["icon"]))


@routes.get("/static/{digest}/{name:.+}")
async def static(request: web.Request) -> web.Response:
    if request.match_info["digest"] != _digest():
        raise web.HTTPNotFound  # Or a cache would keep this release's file under another's name.
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    return _response(request, _file_named(request.match_info["name"]), headers)


def files_folder() -> str:
    """Named by the content of all its files. They name each other relatively, so an upgrade renames every one."""
    return f"static/{_digest()}"


@cache
def static_files() -> dict[str, File]:
    files = {
        path.relative_to(STATIC).as_posix(): File.of(_TYPES[path.suffix], path.read_bytes())
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }
    styles = b"".join((STATIC / f"styles/{name}.css").read_bytes() for name in STYLES)
    return files | {"styles/all.css": File.of("text/css", styles)}


@cache
def modules_for(script: str) -> frozenset[str]:
    """The script, and all that it imports."""
    imports = _IMPORT.findall(static_files()[script].plain)
    names = (posixpath.normpath(posixpath.join(posixpath.dirname(script), name.decode())) for name in imports)
    return frozenset([script]).union(*map(modules_for, names))


def send(request: web.Request, file: File) -> web.Response:
    """For an address whose content can change: a browser asks each time whether its copy still holds."""
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
    if request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    return _response(request, file, headers)


def _response(request: web.Request, file: File, headers: dict[str, str]) -> web.Response:
    body = file.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = file.compressed, "gzip"
    charset = None if file.content_type == "image/png" else "utf-8"
    return web.Response(body=body, headers=headers, content_type=file.content_type, charset=charset)


def _file_named(name: str) -> File:
    if file := static_files().get(name):
        return file
    raise web.HTTPNotFound


@cache
def _digest() -> str:
    listing = "\n".join(sorted(f"{name} {file.tag}" for name, file in static_files().items()))
    return sha256(listing.encode()).hexdigest()[:10]
