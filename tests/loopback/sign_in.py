"""A loopback Discord that also signs people in, and frames an Activity."""

import asyncio
import math
import re
import ssl
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from yarl import URL

from tests.loopback.certificates import make_certificate
from tests.loopback.server import APP_ID, TOKEN, Discord, Refusal, respond, snowflake

SECRET = "loopback-secret"
FRAME_ORIGIN = f"https://{APP_ID}.discordsays.com"
APP_PAGE = Path(__file__).with_name("activity.html")
USER_AGENT = re.compile(r"DiscordBot \(https?://\S+,? \d\S*\)")


class SignInDiscord(Discord):
    """A browser says who is at it with a cookie, as it would by being logged in."""

    def __init__(self, **options) -> None:
        super().__init__(**options)
        self.people = {}  # By id.
        self.instances = {}  # By id, the people in each.
        self.application["redirect_uris"] = []
        self.rate_limits = {}  # By a path's last part, the `retry_after` of each of its next answers.
        self.is_banned = False  # Then Cloudflare answers for Discord, and not in JSON.
        self._limited_until = {}
        self._codes = {}

    @property
    def origin(self) -> URL:
        return URL(self.env["DISCORD_API_URL"]).origin()

    def more_routes(self):
        return [
            *super().more_routes(),
            web.get("/favicon.ico", self._app_page),
            web.get("/login/{person}", self._log_in),
            web.get("/oauth2/authorize", self._consent),
            web.get("/activity", self._app_page),
            web.post("/activity/code", self._activity_code),
            web.post("/api/v10/oauth2/token", self._token),
            web.get("/api/v10/applications/{app}/activity-instances/{instance}", self._instance),
        ]

    def login_url(self, member, then="/activity?instance_id=i-1") -> str:
        self.people[member.id] = member
        return str(self.origin.with_path(f"/login/{member.id}").with_query(then=then))

    async def _log_in(self, request):
        response = web.Response(status=303, headers={"Location": request.query["then"]})
        response.set_cookie("person", request.match_info["person"])
        return response

    async def _consent(self, request):
        query = request.query
        wanted = query["client_id"], query["response_type"], query["scope"]
        if wanted != (APP_ID, "code", "identify") or query["redirect_uri"] not in self.application["redirect_uris"]:
            raise self._fault(400, 50035, "Invalid OAuth2 request")
        answer = {"error": "access_denied"}
        if person := request.cookies.get("person"):
            answer = {"code": self._new_code(person, query["redirect_uri"])}
        back = URL(query["redirect_uri"]).with_query(answer | {"state": query["state"]})
        return web.Response(text=f'<a href="{back}">Authorize</a>', content_type="text/html")

    async def _app_page(self, _):
        return web.Response(
            text=APP_PAGE.read_text("utf-8").replace("FRAME_ORIGIN", FRAME_ORIGIN), content_type="text/html"
        )

    async def _activity_code(self, request):
        return respond({"code": self._new_code(request.cookies["person"], None)})

    def _new_code(self, person, redirect_uri):
        self._codes[code := snowflake()] = person, redirect_uri
        return code

    def _turned_away(self, request):
        """The answer to a request that does not reach its route."""
        if not USER_AGENT.match(request.headers.get("User-Agent", "")):
            raise self._fault(403, 40333, "A request to the API has no DiscordBot user agent")
        if self.is_banned:
            return web.Response(status=429, text="error code: 1015", headers={"Retry-After": "3600"})
        route = request.url.name
        if time.monotonic() < self._limited_until.get(route, 0):
            self.faults.append(f"{route} was asked again before its retry_after")
        if not self.rate_limits.get(route):
            return None
        wait_s = self.rate_limits[route].pop(0)
        self._limited_until[route] = time.monotonic() + wait_s
        response = respond({"message": "You are being rate limited.", "retry_after": wait_s, "global": False}, 429)
        response.headers["Retry-After"] = str(math.ceil(wait_s))
        return response

    async def _token(self, request):
        if (refusal := self._turned_away(request)) is not None:
            return refusal
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (APP_ID, SECRET):
            return respond({"error": "invalid_client"}, 401)
        if form["grant_type"] == "client_credentials":
            return respond({"access_token": "of-the-owner"})
        person, redirect_uri = self._codes.pop(form["code"], (None, None))
        if person is None or form.get("redirect_uri") != redirect_uri:
            return respond({"error": "invalid_grant"}, 400)
        return respond({"access_token": f"of-{person}", "token_type": "Bearer"})

    async def _me(self, request):
        if (refusal := self._turned_away(request)) is not None:
            return refusal
        if member := self.people.get(request.headers.get("Authorization", "").removeprefix("Bearer of-")):
            return respond({"id": member.id, "username": "user", "global_name": member.name, "locale": member.locale})
        return await super()._me(request)

    async def _instance(self, request):
        if (refusal := self._turned_away(request)) is not None:
            return refusal
        members = self.instances.get(request.match_info["instance"])
        if request.headers.get("Authorization") != f"Bot {TOKEN}" or not members:
            raise Refusal(404, 0, "404: Not Found")
        location = {"kind": "gc", "channel_id": members[0].channel, "guild_id": members[0].guild}
        return respond({"location": location, "users": [member.id for member in members]})


@asynccontextmanager
async def activity_proxy(site_port, folder):
    """Passes HTTPS and WebSockets on to the site. Yields the flags that send a Chromium's frames to it."""
    certificate, key = await make_certificate(folder, "stand-in")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65_536):
                writer.write(data)
        writer.close()

    async def forward(reader, writer):
        site_reader, site_writer = await asyncio.open_connection("127.0.0.1", site_port)
        await asyncio.gather(pipe(reader, site_writer), pipe(site_reader, writer))

    server = await asyncio.start_server(forward, "127.0.0.1", 0, ssl=context)
    try:
        port = server.sockets[0].getsockname()[1]
        yield [f"--host-resolver-rules=MAP *.discordsays.com 127.0.0.1:{port}", "--ignore-certificate-errors"]
    finally:
        server.close()
