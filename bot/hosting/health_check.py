"""The image's HEALTHCHECK. It reads the settings as the bot does, and asks the bot for /health."""

import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from bot.exits import Fatal
from bot.settings.settings import load_settings

TIMEOUT_S = 5
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def complaint() -> str | None:
    try:
        settings = load_settings()
    except Fatal as error:
        return str(error)
    if settings.metrics_port is None:
        return "METRICS_PORT is not set."
    host = _LOOPBACK_OF.get(settings.metrics_host, settings.metrics_host)
    try:
        with closing(HTTPConnection(host, settings.metrics_port, timeout=TIMEOUT_S)) as connection:
            connection.request("GET", "/health")
            status = connection.getresponse().status
    except (OSError, HTTPException) as error:
        return f"/health did not answer: {error}"
    return None if status == HTTPStatus.OK else f"/health answered {status}."


if __name__ == "__main__":
    sys.exit(complaint())
