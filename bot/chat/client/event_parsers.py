"""Adjusts how discord.py parses events. An error in one of its parsers would end the shard."""

import logging
from collections.abc import Callable
from typing import Any

import discord

Parser = Callable[[Any], None]

# An interaction's channel is partial, but discord.py reads these as if it were whole. The bot uses none of them.
_CHANNEL_BLANKS = {
    "name": "",
    "position": 0,
    "bitrate": 0,
    "user_limit": 0,
    "owner_id": "0",
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": "2015-01-01T00:00:00Z"},
}
_THREAD_TYPES = (10, 11, 12)

log = logging.getLogger(__name__)


def guard_parsers(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parsers["INTERACTION_CREATE"] = _with_whole_channel(parsers["INTERACTION_CREATE"])
    for event in parsers.keys() - {"READY", "RESUMED"}:  # Without these two there is no session to carry on with.
        parsers[event] = _logging_errors(event, parsers[event])


def _with_whole_channel(parse: Parser) -> Parser:
    def parse_whole(interaction: Any) -> None:
        if channel := interaction.get("channel"):
            parent = {"parent_id": "0"} if channel.get("type") in _THREAD_TYPES else {}
            interaction["channel"] = _CHANNEL_BLANKS | parent | channel
        parse(interaction)

    return parse_whole


def _logging_errors(event: str, parse: Parser) -> Parser:
    def parse_or_log(data: Any) -> None:
        try:
            parse(data)
        except Exception as error:
            # Not the event itself, which holds a token.
            log.error("Skipped an event that discord.py cannot read: %s, %r", event, error)

    return parse_or_log
