"""The privacy policy, which players must be able to reach from the game itself."""

from pathlib import Path

_IN_THE_WHEEL, _IN_A_CHECKOUT = Path(__file__).with_name("privacy.md"), Path(__file__).parents[2] / "docs/privacy.md"


def privacy_policy() -> str:
    return (_IN_THE_WHEEL if _IN_THE_WHEEL.exists() else _IN_A_CHECKOUT).read_text(encoding="utf-8")
