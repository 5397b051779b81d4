"""An HTTP proxy on loopback that leads to one loopback Discord, whatever address it is asked for."""

import asyncio
from base64 import b64encode
from contextlib import suppress
from typing import Self

from yarl import URL

from .server import Discord


class Proxy:
    """`requests` holds the first line of each connection that gave the right password."""

    def __init__(self, discord: Discord, credentials: str) -> None:
        self._discord_port = URL(discord.env["DISCORD_API_URL"]).port
        self._authorization = b"Basic " + b64encode(credentials.encode())
        self.requests: list[str] = []

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()

    async def _relay(self, from_bot: asyncio.StreamReader, to_bot: asyncio.StreamWriter) -> None:
        head = await from_bot.readuntil(b"\r\n\r\n")
        if self._authorization not in head:
            to_bot.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            to_bot.close()
            return
        self.requests.append(head.decode().splitlines()[0])
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", self._discord_port)
        to_discord.write(head)
        await asyncio.gather(_pipe(from_bot, to_discord), _pipe(from_discord, to_bot))


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
