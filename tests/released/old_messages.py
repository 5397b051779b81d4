"""Presses a control by its literal id, as on a message that an earlier version sent."""

from tests.support.chat import Seen


async def press(person, custom_id, *, on=None, value=None):
    """`on` is the message that bears the control, by default a private one. With `value`, the control is a menu."""
    seen = on or await person.slash("help")
    if value is None:
        control = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    else:
        control = {"type": 3, "custom_id": custom_id, "options": [{"label": "Old", "value": value}]}
    rows = [{"type": 1, "components": [control]}]
    person.server.env.backend.edit_message(person.channel.id, seen.message.id, {"components": rows})
    if value is None:
        result = await person.member.click(seen.message, custom_id=custom_id)
    else:
        result = await person.member.select(seen.message, [value], custom_id=custom_id)
    assert result.acknowledged
    return Seen(result.response or result.followups[0], result)


def controls(seen):
    """The ids of the controls that can be pressed."""
    parts = [part for row in seen.message.components for part in row.get("components", ())]
    return [part["custom_id"] for part in parts if "custom_id" in part and not part.get("disabled")]
