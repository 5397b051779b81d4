// The page's own types. What the server sends is in responses.d.ts.

/** `row * cols + col`, counted from 0. */
type Cell = number;
type Outcome = "miss" | "hit" | "sunk";
type View = import("preact").ComponentChildren;

/** Where a page draws. It stops whatever it started when `signal` is aborted. */
interface Stage {
  show(...views: View[]): void;
  signal: AbortSignal;
  query: URLSearchParams;
}

/** `parts` are what its address holds, such as an id. */
type Page = (stage: Stage, ...parts: string[]) => Promise<void>;
