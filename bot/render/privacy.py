"""The privacy policy, which players must be able to reach from the game itself."""

from pathlib import Path

from bot.i18n.messages import Message

_IN_THE_WHEEL, _IN_A_CHECKOUT = Path(__file__).with_name("privacy.md"), Path(__file__).parents[2] / "docs/privacy.md"


FORGET_QUESTION = Message(
    "Delete everything stored about you, in every server? That is your name, settings, games, standings, ratings, "
    "puzzles, achievements and bots. You resign any duel in progress, and past opponents keep their results, against "
    "an anonymous player. This cannot be undone."
)


def privacy_policy() -> str:
    return (_IN_THE_WHEEL if _IN_THE_WHEEL.exists() else _IN_A_CHECKOUT).read_text(encoding="utf-8")
