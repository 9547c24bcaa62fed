// Who wins, by which moves, and why.
import { type Answer, type Basis, type Move, type Position, shown } from "./api";
import { type Child, h } from "./dom";
import { say } from "./words";

export function basis(kind: Basis, method: string): HTMLElement {
  return h("p", "faint", {}, h("span", `badge ${kind}`, {}, say(kind)), ` ${method}`);
}

/** A move in words, where the position has these parts. */
export function described(move: Move, parts: Position[]): string {
  const place = parts.length > 1 ? `${say("part", move.part + 1)}: ` : "";
  const to = move.to?.map(shown).join(" + ");
  const change = to === undefined ? "" : `${shown(parts[move.part] ?? "")} → ${to || say("nothing")}`;
  return place + (move.label && change && change.length < 40 ? `${move.label} (${change})` : (move.label ?? change));
}

export function verdict(answer: Answer): Child[] {
  const parts = answer.parts.map((part) => part.state ?? part.position);
  const moves = new Set([answer.progress_move ?? [], answer.winning_moves].flat().map((move) => described(move, parts)));
  const count = answer.winning_move_count === null ? say("uncounted") : say("inAll", answer.winning_move_count);
  const value = answer.grundy !== null && h("span", "faint", {}, say("value", answer.grundy));
  return [
    h("p", `headline ${answer.outcome}`, { role: "status" }, h("strong", "", {}, say(answer.outcome)), " ", value),
    basis(answer.basis, answer.method),
    moves.size > 0 && h("h3", "", {}, say("winning"), " ", h("span", "faint", {}, count)),
    moves.size > 0 && h("ul", "winning", {}, ...[...moves].map((text) => h("li", "", {}, text))),
    answer.explanation && h("details", "", { open: true }, h("summary", "", {}, say("why")), h("pre", "", { tabIndex: 0 }, answer.explanation.join("\n"))),
  ];
}
