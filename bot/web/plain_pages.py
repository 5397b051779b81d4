"""Pages that need no script: the privacy policy, and the one for an address that leads nowhere."""

from functools import cache
from html import escape
from string import Template

from aiohttp import web
from markdown_it import MarkdownIt

from bot.i18n.languages import ENGLISH, speaking
from bot.i18n.messages import _
from bot.render.core.titles import product_name
from bot.render.privacy import privacy_policy
from bot.web.core.files import files_folder
from bot.web.core.guard import Handler
from bot.web.core.replies import browser_language
from bot.web.core.site import SITE
from bot.web.core.texts import STATIC

routes = web.RouteTableDef()


@routes.get("/privacy")
async def privacy(request: web.Request) -> web.Response:
    with speaking(language := browser_language(request)):
        return _page(_("Privacy"), _policy_html(), root="./", language=language, article_language=ENGLISH)


@web.middleware
async def explain_not_found(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Only to a browser that is opening a page. A script or a program gets the plain answer."""
    try:
        return await handler(request)
    except web.HTTPNotFound:
        if "text/html" not in request.headers.get("Accept", ""):
            raise
    root = request.app[SITE].url.raw_path
    with speaking(language := browser_language(request)):
        headline = _("There is no page at this address.")
        page = _page(headline, f"<h1>{escape(headline)}</h1>", root=root, language=language, article_language=language)
    page.set_status(404)
    return page


def _page(title: str, article: str, *, root: str, language: str, article_language: str) -> web.Response:
    """`article` is HTML."""
    texts = {
        "title": f"{title} · {product_name()}",
        "root": root,
        "files": files_folder(),
        "language": language.replace("_", "-"),
        "article_language": article_language.replace("_", "-"),
        "home": _("Home"),
    }
    page = _template().substitute({name: escape(text) for name, text in texts.items()}, article=article)
    return web.Response(text=page, content_type="text/html")


@cache
def _policy_html() -> str:
    markdown = MarkdownIt("js-default")  # With tables, and without raw HTML.
    # The policy's links lead to the manual, which the site does not serve, so only their words stay.
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *_arguments: "")
    return str(markdown.render(privacy_policy()))


@cache
def _template() -> Template:
    return Template((STATIC / "plain.html").read_text("utf-8"))
