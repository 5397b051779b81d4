// What the server sends. Ids are text and sets of cells are lists, since both outgrow JavaScript's numbers.

type Cell = number;

interface Rules {
  rows: number;
  cols: number;
  origin: number;
  spacing: boolean;
  ships: { name: string; length: number }[];
}

/** One player's board, as far as the viewer may know it. */
interface BoardState {
  hits: Cell[][]; // For each ship.
  misses: Cell[];
  cleared: Cell[]; // Beside a wreck, where ships may not touch.
  ships: Cell[][]; // Empty while they are hidden.
  latest: Cell[];
}

type Outcome = "miss" | "hit" | "sunk";

interface News {
  kind: string;
  incoming: boolean;
  text: string;
}

interface Game {
  id: string;
  version: number;
  stamp: string;
  status: "challenge" | "placing" | "live" | "finished" | "void";
  title: string;
  summary: string;
  state: string;
  rules: Rules;
  target: BoardState;
  own: BoardState | null;
  yourTurn: boolean;
  volley: number;
  secondsLeft: number | null;
  news: News[];
  result: { won: boolean; headline: string; lines: string[] } | null;
  actions: string[];
  resignWarning: string | null;
  commitment: string | null;
  proof: string | null;
}

interface Advice {
  cells: Cell[];
  chances: number[];
  lines: string[];
}

interface GameCard {
  id: string;
  title: string;
  summary: string;
  state: string;
  yourTurn: boolean;
  secondsLeft: number | null;
  rules: Rules;
  target: BoardState;
}

interface Figure {
  label: string;
  value: string;
}

interface Choice {
  value: string;
  label: string;
  detail?: string;
}

interface Home {
  games: GameCard[];
  finished: { id: string; title: string; date: string; won: boolean }[];
  record: Figure[];
  form: { opponents: Choice[]; fleets: Choice[]; turns: Choice[]; maxSide: number; maxShips: number };
}

interface ReviewedShot {
  cell: Cell;
  volley: number;
  ship: number | null;
  chance: number;
  bestCell: Cell;
  bestChance: number;
}

interface Review {
  game: Game;
  figures: Figure[];
  shots: ReviewedShot[];
  costliest: number[];
}

interface Puzzle {
  id: string;
  title: string;
  summary: string;
  question: string;
  clues: string[];
  rules: Rules;
  target: BoardState;
}

interface Verdict {
  solved: boolean;
  cell: Cell | null;
  best: Cell[];
  chances: number[];
  headline: string;
  lines: string[];
}

interface Session {
  name: string | null;
  local: boolean;
  language: string;
  texts: Record<string, string>;
}

/** A page fills `root`, and stops whatever it started when `signal` is aborted. */
type Page = (root: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>;
