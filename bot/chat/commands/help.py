"""/help."""

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Screen, say
from bot.game.aiming import example_volley
from bot.render.grid import LEGEND

HELP = """\
**Battleship**: sink the other fleet before yours goes down.
`/start` begins a game that only you see. Try `/start rows:10 cols:10 ships:3`, or a solo hunt: \
`/start rows:5 cols:7 fleet:four opponent:solo`
`/fire target:{example}` fires: the row first, then the column. A letter is always a row.
`/board` shows your game again, `/games` finds one in another channel, and `/exit` resigns.
`/stats` shows a record, and `/leaderboard` the server's best.

On a grid: {legend}.
A shot that is off the board, repeated or unreadable costs no turn."""


@app_commands.command(name="help", description="How to play")
@answers
async def show_help(call: Call) -> Screen:
    view = await call.service.games.peek(call.actor)
    example = example_volley(view.target.chart, view.volley_size) if view else "1,1"
    return say(HELP.format(example=example, legend=LEGEND))


FEATURE = Feature([show_help], {})
