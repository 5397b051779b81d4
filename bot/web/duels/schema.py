"""An invitation."""

from typing import TypedDict


class InvitationJson(TypedDict):
    headline: str
    terms: str
    refusal: str | None  # Why it cannot be accepted.
    ownGameId: str | None  # If the reader plays in it already.
