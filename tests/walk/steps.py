"""Chooses each step of a walk, and tells the story of one that fails."""

from bot.game.board.grid import cells_of, union
from bot.game.parsing.coordinates import cell_name
from tests.walk import in_discord, on_the_site, with_bots
from tests.walk.checks import DAY_S, Checks

MOST_SHOTS_IN_A_RUN = 20


async def play_on(world, rows):
    """The players of one game get ready and fire a run of good shots, so that games get finished."""
    games = [game for _, game in sorted(rows.games.items()) if game.status in ("placing", "live")]
    if not games:
        return set()
    game = world.pick_recent([game for game in games if game.opponent == "duel"] * 3 + games)
    seats = [seat for seat in rows.seats[game.id] if seat.player_id]
    for _ in range(MOST_SHOTS_IN_A_RUN):
        if not any([await _move(world, game.id, seat) for seat in seats]):
            break
    return {seat.player_id for seat in seats}


async def _move(world, game_id, seat):
    """On the site if they are signed in there. Returns whether they could."""
    match = await world.service.store.load(game_id)  # None for a party.
    cells = []
    if match:
        if match.status.is_over:
            return False
        cells = cells_of(union(match.game.layouts[1 - seat.seat]) & match.game.charts[seat.seat].untried)
    for browser in world.browsers:
        if browser.player_id == seat.player_id:
            return await on_the_site.move(world, browser, game_id, cells)
    for member in world.members:
        if member.player_id == seat.player_id and cells:
            return await in_discord.move(world, member, game_id, cell_name(match.game.rules, cells[0]))
    return False


async def let_time_pass(world, _rows):
    seconds = world.rng.choices([20, 130, 700, 4000, DAY_S, 9 * DAY_S, 40 * DAY_S], [8, 6, 3, 2, 2, 1, 0.3])[0]
    world.tell("the clock", f"moves by {seconds} s")
    world.clock.advance(seconds)
    return set()


async def restart(world, _rows):
    down_s = world.rng.choice([0, 300])
    world.tell("the host", f"restarts, after {down_s} s")
    await world.start(down_s)
    return set()


async def ban_or_unban(world, rows):
    if players := sorted(rows.players):
        player_id, verb = world.rng.choice(players), world.rng.choice(["ban", "unban"])
        world.tell("the host", f"lobby {verb} {player_id}")
        await getattr(world.service.safety, verb)(player_id)
    return set()


def by_one_of(group, act):
    async def step(world, _rows):
        actor = world.rng.choice(getattr(world, group))
        was = actor.player_id
        await act(world, actor)
        return {was, actor.player_id} - {None}

    return step


STEPS = {
    by_one_of("members", in_discord.type_a_command): 20,
    by_one_of("members", in_discord.press_in_the_channel): 14,
    by_one_of("members", in_discord.press_something_stale): 6,
    by_one_of("browsers", on_the_site.begin_something): 10,
    by_one_of("browsers", on_the_site.carry_on): 10,
    by_one_of("browsers", on_the_site.follow_a_link): 12,
    by_one_of("browsers", on_the_site.look_around): 5,
    by_one_of("browsers", on_the_site.press_in_an_old_tab): 4,
    by_one_of("browsers", on_the_site.pester): 3,
    by_one_of("browsers", on_the_site.sign_in): 2,
    by_one_of("browsers", on_the_site.carry_to_another_browser): 1,
    by_one_of("browsers", with_bots.make_or_manage_a_bot): 2,
    by_one_of("browsers", with_bots.play_a_bot): 1.5,
    by_one_of("browsers", with_bots.export): 1,
    with_bots.run_a_bot: 3,
    play_on: 7,
    let_time_pass: 5,
    ban_or_unban: 0.7,
    restart: 0.7,
}


async def take_steps(world, steps, log):
    checks = Checks(world, log)
    await checks.after_step(set())
    while world.step < steps:
        world.step += 1
        try:
            (step,) = world.rng.choices(list(STEPS), list(STEPS.values()))
            actors = await step(world, checks.before)
            await world.run_jobs()
            await checks.after_step(actors)
        except Exception as fault:
            print("\n".join(world.story))
            fault.add_note(f"At step {world.step}. The captured output tells every step.")
            raise
