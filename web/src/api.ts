// The server's routes, and the shapes of their answers. Every integer of a game is a string.

export type Position = string | Position[];
export type Basis = "computed" | "proved" | "conjectured";

export interface Move {
  part: number;
  to: Position[] | null;
  label: string | null;
}

export interface Answer {
  outcome: "P" | "N" | "draw";
  grundy: string | null;
  basis: Basis;
  method: string;
  parts: { position: Position; state?: Position }[];
  winning_move_count: string | null;
  winning_moves: Move[];
  progress_move?: Move;
  explanation?: string[];
}

export interface Table {
  values: (string | null)[] | (string | null)[][];
  positions?: Position[];
}

export interface Pattern {
  findings: { of: string; basis: Basis; method: string; formula: string | null; preperiod?: string; period?: string; saltus?: string }[];
  code: Record<string, string | null>;
}

export type Playable = Move & { text: string };

export interface Match {
  parts: Position[];
  misere: boolean;
  history: Playable[];
  moves: Playable[];
  more_moves: boolean;
}

export interface Progress {
  done: string;
  total: string | null;
}

export class Refusal extends Error {
  constructor(message: string, readonly kind: string) {
    super(message);
  }
}

export function shown(position: Position): string {
  return typeof position === "string" ? position : `[${position.map(shown).join(", ")}]`;
}

/** Aborting `signal` drops the connection, which stops the server's work. */
export async function ask<T>(route: string, request: object, signal: AbortSignal, watch: (progress: Progress | null) => void): Promise<T> {
  const job = Math.random().toString(36).slice(2);
  let waiting = true;
  const poll = setInterval(() => {
    fetch(`api/progress/${job}`, { signal })
      .then((response) => response.json())
      .then((progress) => waiting && watch(progress), () => undefined);
  }, 300);
  try {
    const body = JSON.stringify({ ...request, job });
    const response = await fetch(`api/${route}`, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
    const answer = await response.json();
    if (answer.error) {
      throw new Refusal([answer.error.message, answer.error.known].filter(Boolean).join("\n"), answer.error.kind);
    }
    return answer;
  } finally {
    waiting = false;
    clearInterval(poll);
  }
}
