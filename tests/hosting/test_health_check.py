import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.hosting.health_check import complaint


@pytest.mark.parametrize(("status", "expected"), [(200, None), (503, "/health answered 503.")])
async def test_it_asks_at_the_address_in_the_file(tmp_path, monkeypatch, status, expected):
    async def answer(request):
        return web.Response(status=status if request.path == "/health" else 404)

    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path))
    for name in ("METRICS_PORT", "METRICS_HOST"):
        monkeypatch.delenv(name, raising=False)
    async with RawTestServer(answer) as server:
        (tmp_path / ".env").write_text(f"METRICS_HOST=0.0.0.0\nMETRICS_PORT={server.port}")
        assert await asyncio.to_thread(complaint) == expected
