"""One message as a command describes it, and its translation into discord.py's arguments."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.i18n.messages import _
from bot.service.core.views import HostedView

CONTENT_LIMIT, EMBED_LIMIT = 2000, 4096
BUTTONS_PER_ROW = 5
ACTION_ROW, BUTTON, STRING_SELECT = 1, 2, 3


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def payload(self) -> dict[str, Any]:
        """In the link style, `custom_id` is the address to open."""
        label, custom_id, style, disabled = self
        target = "url" if style is ButtonStyle.link else "custom_id"
        return {"type": BUTTON, "label": label, target: custom_id, "style": style.value, "disabled": disabled}


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    options: Sequence[tuple[str, str]]  # Label and value.

    def payload(self) -> dict[str, Any]:
        options = [{"label": label, "value": value} for label, value in self.options]
        return {"type": STRING_SELECT, "placeholder": self.placeholder, "custom_id": self.custom_id, "options": options}


class Attachment(NamedTuple):
    filename: str
    data: bytes
    description: str | None = None
    caption: str = ""  # Words that a picture could not draw. The message shows them.


Row = Sequence[Button | Menu]


@dataclass
class Screen:
    blocks: list[str]  # Each stays in one piece. An edit without any changes only the buttons.
    rows: list[Row] = field(default_factory=list)
    private: bool = True
    in_place: bool = False  # Replace the message whose button was pressed.
    attachment: Attachment | None = None
    mention: int | None = None  # The only person who may be notified.
    aside: "Screen | None" = None  # A second message.
    after: Callable[[int], Awaitable[None]] | None = None  # Is given the id of the message, once that is shown.
    board_of: HostedView | None = None  # This is that game's public board, which replaces the one before it.
    mention_role: int | None = None
    mentions: Sequence[int] = ()  # Several who are notified. The text must mention them.
    keeps_buttons: bool = False  # An edit leaves those that the message has.

    @property
    def notifies(self) -> bool:
        return bool(self.mention or self.mention_role or self.mentions)

    def to_send(self) -> dict[str, Any]:
        return {key: value for key, value in self._arguments("files").items() if value}

    def to_edit(self) -> dict[str, Any]:
        if not self.blocks:
            return {"view": _Controls(self.rows)}
        arguments = self._arguments("attachments")
        if self.keeps_buttons:
            del arguments["view"]
        return arguments

    def _arguments(self, files_key: str) -> dict[str, Any]:
        caption = self.attachment.caption if self.attachment else ""
        blocks = [*self.blocks, f"-# {caption}"] if caption else self.blocks
        content, *overflow = _pack(blocks)
        if self.mention and f"<@{self.mention}>" not in content:  # A mention inside an embed notifies nobody.
            content, *overflow = _pack([f"<@{self.mention}>", *blocks])
        files = []
        if attached := self.attachment:
            files.append(discord.File(BytesIO(attached.data), attached.filename, description=attached.description))
        arguments: dict[str, Any] = {
            "content": content,
            "embeds": [discord.Embed(description=text) for text in overflow],
            "view": _Controls(self.rows) if self.rows else None,
            files_key: files,
        }
        if self.notifies:
            users = [discord.Object(each) for each in (self.mention, *self.mentions) if each] or False
            roles = [discord.Object(self.mention_role)] if self.mention_role else False
            arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=roles, users=users)
        return arguments


def say(text: str, *, in_place: bool = False) -> Screen:
    return Screen([text], in_place=in_place)


def custom_id(action: str, *arguments: object) -> str:
    """Everything that a press needs is in this id, so buttons outlive the process that sent them."""
    return ":".join((action, *map(str, arguments)))


def cancel_button() -> Button:
    return Button(_("Cancel"), custom_id("cancel"))


def in_rows(buttons: Sequence[Button], width: int = BUTTONS_PER_ROW) -> list[Row]:
    return [buttons[first : first + width] for first in range(0, len(buttons), width)]


def page_buttons(page: int, pages: int, action: str, *arguments: object) -> list[Row]:
    """The page to go to is the last part of each id."""
    previous = Button(_("Previous"), custom_id(action, *arguments, page - 1), disabled=page <= 1)
    following = Button(_("Next"), custom_id(action, *arguments, page + 1), disabled=page >= pages)
    return [[previous, following]] if pages > 1 else []


def code_block(text: str) -> str:
    return f"```\n{text}\n```"


def _pack(blocks: Sequence[str]) -> list[str]:
    """The message's content, then an embed's text for whatever does not fit there."""
    parts = [""]
    for block in blocks:
        joined = f"{parts[-1]}\n{block}" if parts[-1] else block
        if len(joined) <= (CONTENT_LIMIT if len(parts) == 1 else EMBED_LIMIT):
            parts[-1] = joined
        else:
            parts.append(block)
    return parts


class _Controls(discord.ui.View):
    """Rows of controls in Discord's own form. Building discord.py's items for them is a tenth of a shot's cost."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # discord.py keeps no stopped view; the client routes presses by their ids.

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": ACTION_ROW, "components": [control.payload() for control in row]} for row in self._rows]
