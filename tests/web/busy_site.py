"""Something on every page of the site."""

from bot.game.board.rules import Opponent, make_rules
from bot.game.bots.ladder import MOST_OPEN_BOARDS
from bot.game.match.states import Pace
from bot.game.parsing.names import LONGEST_NAME
from bot.game.tournaments.plan import Format
from bot.service.tournaments.jobs import ADVANCE_JOB
from tests.bots.support import open_boards, sink
from tests.lobby.support import EVE, FAY, GUS, hunt, recorded
from tests.party.support import play_out, started, sure_hit
from tests.support.games import ANN, BOB, CAT, STANDARD, start_duel, win
from tests.tournaments.support import begun, opened

LONG_NAME = "W" * 28


async def a_busy_site(service):
    """By each screen's name: its address for Ann, and what is there once it has loaded."""
    service.scheduler.handle(ADVANCE_JOB, service.referee.advance)
    won = await win(service, ANN, STANDARD, misses=3)
    salvo = (await service.games.start(ANN, make_rules(turns="salvo"), Opponent.EXPERT)).view
    duel, first, _ = await start_duel(service, rules=STANDARD)
    await service.games.fire(first, "A1", duel)
    challenge = (
        await service.duels.challenge(BOB._replace(id=1100, name=LONG_NAME), STANDARD, invited=ANN.person)
    ).view
    own_challenge, bobs = [
        (await service.duels.challenge(each._replace(channel_id=0), STANDARD)).view for each in (ANN, BOB)
    ]
    return {
        "placing": (f"game/{salvo.id}/place", ".fleet-editor"),
        "salvo": (f"game/{salvo.id}", ".fire"),
        "challenge": (f"game/{challenge.id}", "main .notice"),
        "inviting": (f"game/{own_challenge.id}", ".link-box"),
        "invitation": (f"invite/{await service.invitations.create(BOB, bobs.id)}", "form"),
        "duel": (f"game/{duel}", ".told"),
        "won": (f"game/{won.id}", ".fairness"),
        "review": (f"review/{won.id}", ".chart"),
        "retry": (f"retry/{won.id}/1", ".puzzle"),
        "puzzle": ("puzzle", ".puzzle"),
        **await _with_strangers(service),
        **await _parties(service),
        **await _tournaments(service),
        **await _bots(service),
        "home": ("", ".past"),
        "friend": ("friend", "form"),
        "new-party": ("party", "form"),
        "profile": ("profile", ".graph"),
        "leaderboard": ("leaderboard", ".rows"),
        "watch": ("watch", ".entry"),
        "settings": ("settings", ".choice"),
        "no-game": ("game/1", "main .notice"),
    }


async def _with_strangers(service):
    await recorded(service, FAY, misses=9)
    rated = await recorded(service, ANN)
    await recorded(service, EVE, misses=5)
    await service.lobby.wait(EVE)
    others = (await service.lobby.search(GUS)).view.id
    for player in (EVE, GUS):
        view = (await service.duels.ready(player, others)).view
    for cell in ("B2", "C5", "E4", "G7"):
        view = (await service.games.fire((EVE, GUS)[view.turn], cell, others)).view
    hunted = (await service.duels.challenge(FAY, STANDARD, 86_400, ANN.person, Pace.OWN)).view.id
    await service.duels.accept(ANN, hunted)
    await hunt(service, ANN, hunted, misses=9)
    return {
        "rated": (f"game/{rated.id}", ".result"),
        "hunt-done": (f"game/{hunted}", ".result"),
        "watching": (f"game/{others}", ".told"),
        "finding": ("find", "main .notice"),
        "stranger": (f"profile/{(await service.profiles.person(player_id=EVE.id)).handle}", ".graph"),
    }


async def _parties(service):
    over = await started(service, (ANN, BOB), computers=1)
    await play_out(service, over, (ANN, BOB))
    people = ANN, BOB, CAT._replace(name=LONG_NAME)
    live = await started(service, people, computers=9)
    for player in [*people * 3, BOB]:
        await service.parties.pick(player, live, await sure_hit(service, live, player.id))
    return {
        "gathering": (f"game/{(await service.parties.gather(ANN)).id}", ".link-box"),
        "party": (f"game/{live}", ".marks"),
        "party-over": (f"game/{over}", ".result"),
    }


async def _tournaments(service):
    people = ANN, BOB, CAT._replace(name=LONG_NAME)
    running = {format.value: await begun(service, people, format, name=str(n)) for n, format in enumerate(Format)}
    every = {"entering": await opened(service, people[1:], name="9"), **running}
    return {name: (f"tournament/{tournament_id}", ".rows") for name, tournament_id in every.items()}


async def _bots(service):
    """One has its place, from 100 boards that it sank and 100 that are open. The other has no board."""
    placed, _token = await service.bots.create(ANN, "W" * LONGEST_NAME)
    for number, game_id in enumerate(await open_boards(service, placed, MOST_OPEN_BOARDS)):
        await sink(service, placed, game_id, guesses=17 + number % 20)
    await open_boards(service, placed, MOST_OPEN_BOARDS)
    new, _token = await service.bots.create(ANN, "")
    profile = await service.ladder.profile(ANN.id, placed.player.handle)
    duel = (await service.bot_duels.play(ANN, placed.player.handle)).view
    await service.games.resign(ANN, duel.id)
    live = (await service.bot_duels.play_again(ANN, duel.id)).view
    return {
        "ladder": ("bots", ".own-row"),
        "bot": (f"bots/{placed.player.handle}", ".graph"),
        "new-bot": (f"bots/{new.player.handle}", ".figures"),
        "bots-board": (f"game/{profile.best.game_id}", ".fairness"),
        "bot-duel": (f"game/{live.id}", ".told"),
        "bot-duel-over": (f"game/{duel.id}", ".result"),
    }
