"""The page's own words, by the keys that its scripts use. The scripts fill in the values."""

from functools import cache

from bot.i18n.languages import speaking
from bot.i18n.messages import Message, pgettext

TEXTS = {
    "home": Message("Home"),
    "cancel": Message("Cancel"),
    "previous": Message("Previous"),
    "next": Message("Next"),
    "unreachable": Message("The server did not answer. Try again in a moment."),
    "tooManyPages": Message("Too many pages are open. Close one, and this one will update by itself."),
    "signOut": Message("Sign out"),
    "signedOut": Message("You are not signed in."),
    "linkFromDiscord": Message("Type /web in Discord to get a new private link."),
    "linkFromTerminal": Message("For a new link, press Enter in the terminal where battleship web is running."),
    "continueAs": Message("Continue as {name}"),
    "yourGames": Message("Your live games"),
    "yourRecord": Message("Your record"),
    # Translators: beside a finished game, in a list.
    "won": Message("Won"),
    # Translators: beside a finished game, in a list.
    "lost": Message("Lost"),
    "daily": Message("Daily board"),
    "dailyPitch": Message("The same fleet for everybody, and one try."),
    "puzzles": Message("Puzzles"),
    "puzzleQuestion": Message("Where is the best shot?"),
    "giveUp": Message("Give up"),
    "newGame": Message("New game"),
    "opponent": Message("Opponent"),
    "boardAndRules": Message("Board and rules"),
    "rows": Message("Rows"),
    "columns": Message("Columns"),
    "fleet": Message("Fleet"),
    "threeCellShips": Message("Three-cell ships"),
    "ownFleet": Message("Your own fleet"),
    "shipCount": Message("Number of ships"),
    "shipLengths": Message("Ship lengths, such as 4,3,3,2"),
    # Translators: the label of a choice of how players take turns.
    "turns": Message("Turns"),
    "spacing": Message("Ships may not touch"),
    "fromZero": Message("Number the columns from 0"),
    "play": Message("Play"),
    "placeFleet": Message("Place your fleet"),
    "placingByTouch": Message("Drag a ship to move it. Tap the selected ship to turn it."),
    "placingByKeys": Message("With a keyboard, Tab picks a ship, the arrow keys move it, and Enter turns it."),
    # Translators: for screen readers, such as "Carrier: A1 to A5."
    "shipAt": Message("{ship}: {first} to {last}."),
    "shipsOverlap": Message("Ships may not overlap. Move the ones that are marked."),
    "shipsTouch": Message("Ships may not touch in this game. Move the ones that are marked."),
    "rotate": Message("Rotate"),
    "shuffle": Message("Shuffle"),
    "start": Message("Start the battle"),
    "ready": Message("Ready"),
    "accept": Message("Accept"),
    "decline": Message("Decline"),
    "withdraw": Message("Withdraw"),
    "targetGrid": Message("Opponent's Grid"),
    "ownGrid": Message("Player's grid"),
    "afloat": Message("{afloat} of {ships} afloat"),
    "shipDamage": Message("{ship} ({hits} of {length} hit)"),
    # Translators: for screen readers, as are the next three.
    "shipSunk": Message("{ship}: sunk"),
    "cellWater": Message("{cell}, water"),
    "cellHit": Message("{cell}, hit: {ship}"),
    "cellSunk": Message("{cell}, sunk: {ship}"),
    "zoom": Message("Zoom"),
    "tapToAim": Message("Tap a cell to aim"),
    "fireAt": Message("Fire at {cell}"),
    # Translators: a button, such as "Fire the salvo (3 of 5 aimed)".
    "fireSalvo": Message("Fire the salvo ({aimed} of {shots} aimed)"),
    "moveShips": Message("Move ships"),
    "hint": Message("Hint"),
    "heatLegend": Message("Chance of a hit, in percent"),
    "resign": Message("Resign"),
    "resignQuestion": Message("Resign this game?"),
    "playAgain": Message("Play again"),
    "review": Message("Review"),
    "shotNumber": Message("Shot {number} of {shots}"),
    "youHit": Message("{cell} was a hit. Its chance was {chance}."),
    "youMissed": Message("{cell} was a miss. Its chance was {chance}."),
    "better": Message("Better: {cell}, with {chance}."),
    "noneBetter": Message("No cell had a better chance."),
    "chart": Message("Each shot's chance of a hit"),
    "hit": Message("Hit"),
    "miss": Message("Miss"),
    "bestShot": Message("Best shot"),
    "costliest": Message("Costliest shots:"),
    "hash": Message("SHA-256 of the hidden fleet:"),
    "proof": Message("Its salt and layout:"),
    "fairProved": Message("Checked by your browser: the hidden fleet never moved."),
    "fairUnseen": Message("The hidden fleet matches its hash. Compare that with the one shown before your first shot."),
    "fairBroken": Message("The hidden fleet does not match its hash."),
    "fairUnchecked": Message("Your browser can check the hash only over HTTPS."),
}


def product_name() -> str:
    return pgettext("the game, not the ship", "Battleship")


@cache
def texts_in(language: str) -> dict[str, str]:
    with speaking(language):
        return {key: message.translated() for key, message in TEXTS.items()} | {"battleship": product_name()}
