"""/help."""

from discord import app_commands

from bot.chat.call import Call, Feature, answers
from bot.chat.screen import Screen, say
from bot.game.aiming import example_volley
from bot.render.grid import LEGEND

HELP = """\
**Play**
`/start` begins a game that only you see. Sink the other fleet first.
Tap a row and then a column, or type `/fire target:{example}`: the row comes first, and a letter is always a row.
`/board` shows your game again, `/games` finds it from another channel, and `/exit` resigns.
On a grid: {legend}. A mistyped or repeated shot costs no turn.
**More games**
`/duel` challenges a friend, and `/daily` is one puzzle for everybody.
Try `/start rows:10 cols:10 ships:3` or `/start rows:5 cols:7 fleet:four opponent:solo` or \
`/start opponent:expert turns:salvo`
**Get better**
`/place` arranges your fleet, `/hint` finds the best shot, `/review` grades a finished game, and `/replay` animates it.
**You**
`/stats` and `/leaderboard` keep score, `/settings` switches to pictures, and `/forget-me` deletes your data."""


@app_commands.command(name="help", description="How to play")
@answers
async def show_help(call: Call) -> Screen:
    view = await call.service.games.peek(call.actor)
    example = example_volley(view.target.chart, view.volley_size) if view else "1,1"
    return say(HELP.format(example=example, legend=LEGEND))


FEATURE = Feature([show_help], {})
