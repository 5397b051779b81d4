// What waits for the player, every way to begin a game, and their record.
import { load } from "../core/api.js";
import { report } from "../core/errors.js";
import { Live } from "../core/live.js";
import { IS_ACTIVITY } from "../core/router.js";
import { session } from "../core/session.js";
import { playSound } from "../core/sounds.js";
import { _, ngettext } from "../core/text.js";
import { begin, findOpponent, openDaily, waitForRival } from "../game/beginning.js";
import { chosenRules, rulesFields, STANDARD_RULES } from "../game/rules-form.js";
import { Fields } from "../ui/forms.js";
import { mainHeader, setTitle } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { boardsList, endingList, gameList, haveMoved, pastList, table } from "../ui/lists.js";
import { discordButton } from "../ui/notices.js";
import { h, settle } from "../ui/view.js";
import { actions, button, figureList, linkButton, pressing } from "../ui/widgets.js";

/** @type {Page} */
export async function page({ show, signal }) {
  /** @type {Home} */
  let home = await load("home", signal);
  const fields = new Fields("new-game", { opponent: "normal", ...STANDARD_RULES }, draw);
  const live = session.player && new Live(home.inbox, "inbox", "inbox", signal);

  function draw() {
    const inbox = live?.now ?? home.inbox;
    const { boards, games, endings } = inbox;
    const mayMeet = session.mayBrowse && session.access !== "local";
    const isOutsider = !session.player || session.player.isGuest;
    const name = session.access !== "local" && session.player?.name;
    const pitch = _("Find and sink the hidden fleet before yours is sunk. Whom will you play?");
    const first = [
      boards.length > 0 && boardsList(boards, (id) => begin(`tournaments/${id}/play`)),
      endings.length > 0 && h("section", {}, h("h2", {}, _("While you were away")), endingList(endings)),
      games.length > 0 && h("section", {}, h("h2", {}, _("Your live games")), gameList(games)),
      IS_ACTIVITY && activityButtons(),
      mayMeet && button(_("Find an opponent"), findOpponent, { icon: "target", kind: "primary large" }),
      mayMeet && lobbyLinks(home.recordings),
      tiles(home.daily, mayMeet),
    ];
    const second = [computerForm(fields, home.form, mayMeet), tournaments(home), record(home)];
    const top = mainHeader(
      "./",
      session.product,
      name || pitch,
      isOutsider && session.applicationId && discordButton("slim"),
    );
    const waiting = turnsIn(inbox);
    setTitle("", waiting ? ngettext("{count} game waits for you", "{count} games wait for you", waiting) : "");
    show(
      top,
      h("div", { class: "home" }, h("div", { class: "column" }, ...first), h("div", { class: "column" }, ...second)),
    );
  }

  async function reload() {
    home = { ...(await load("home?again=true", signal)), recordings: home.recordings };
    draw();
  }

  draw();
  if (!live) return;
  document.addEventListener("visibilitychange", () => document.hidden || reload().catch(report), { signal });
  live.onChange = (before) => {
    const { boards, games, endings } = live.now;
    if (turnsIn(live.now) > turnsIn(before)) playSound("turn");
    const haveBoardsMoved = haveMoved(before.boards, boards);
    if (haveBoardsMoved || haveMoved(before.games, games) || haveMoved(before.endings, endings)) settle();
    draw();
    // A game that has left the list has ended, and belongs to the record now.
    const hasGameEnded = before.games.some(({ id }) => !games.some((game) => game.id === id));
    if (hasGameEnded || haveBoardsMoved) reload().catch(report);
  };
}

/** A race or a league counts once, however many boards are left. @param {Inbox} inbox */
function turnsIn({ boards, games }) {
  return boards.length + games.filter(({ yourTurn }) => yourTurn).length;
}

function activityButtons() {
  const instance = new URLSearchParams(location.search).get("instance_id");
  return actions(
    button(_("Duel somebody here"), () => begin("duels", { instance }), { icon: "person", kind: "primary large" }),
    button(_("Party with everybody here"), () => begin("parties", { instance }), {
      icon: "people",
      kind: "primary large",
    }),
  );
}

/** @param {string | null} recordings How the player's have fared. */
function lobbyLinks(recordings) {
  const wait = button(_("Wait for a live rival"), waitForRival, { kind: "slim" });
  const ratings = linkButton(_("Ratings"), "leaderboard", { kind: "slim" });
  return h("section", { class: "stack" }, actions(wait, ratings), recordings && h("p", {}, recordings));
}

/** @param {Daily} daily @param {boolean} mayMeet */
function tiles(daily, mayMeet) {
  /** @param {import("../ui/icons.js").Icon} name @param {string} title @param {string} detail */
  const face = (name, title, detail) => [icon(name), h("strong", {}, title), h("small", {}, detail)];
  /** @param {string} href @param {View} content */
  const tile = (href, content) => h("a", { class: "card tile", href }, content);
  const dailyTile = { type: "button", class: "card tile", disabled: !daily.isOffered, onClick: pressing(openDaily) };
  return h(
    "div",
    { class: "tiles" },
    mayMeet && tile("friend", face("link", _("A friend"), _("Send a link. They need no account."))),
    session.mayBrowse && tile("party", face("people", _("A party"), _("3 to 12 players in one sea."))),
    h("button", dailyTile, face("calendar", _("Daily board"), daily.state)),
    tile("puzzle", face("hint", _("Puzzles"), _("Where is the best shot?"))),
  );
}

/** @param {Fields} fields @param {Form} offered @param {boolean} hasRivalButton */
function computerForm(fields, offered, hasRivalButton) {
  const { opponent } = fields.values;
  const play = async () => {
    await begin("games", { opponent, ...chosenRules(fields.values) });
    fields.remember();
  };
  return h(
    "form",
    { class: "card stack new-game", onSubmit: pressing(play) },
    h("h2", {}, _("The computer")),
    fields.choice("opponent", _("Opponent"), offered.opponents, "levels"),
    h("small", { "aria-live": "polite" }, offered.opponents.find(({ value }) => value === opponent)?.detail),
    rulesFields(fields, offered),
    h("button", { class: hasRivalButton ? "button large" : "button large primary" }, _("Play")),
    session.mayBrowse && linkButton(_("Bots"), "bots", { icon: "trophy", kind: "slim" }),
  );
}

/** @param {Home} home */
function tournaments({ tournaments: current, pastTournaments: past }) {
  if (current.length === 0 && past.length === 0) return null;
  /** @param {Link[]} links */
  const list = (links) =>
    table(links.map(({ label, path }) => ({ place: "", name: label, detail: "", path, isOwn: false })));
  return h(
    "section",
    { class: "card" },
    h("h2", {}, _("Tournaments")),
    current.length > 0 && list(current),
    past.length > 0 && h("details", {}, h("summary", {}, _("Finished tournaments")), list(past)),
  );
}

/** @param {Home} home */
function record({ record: figures, finished }) {
  const content = [figureList(figures), pastList(finished), linkButton(_("All games"), "profile")];
  return finished.length > 0 && h("section", { class: "card stack" }, h("h2", {}, _("Your record")), ...content);
}
