// Boards that can be clicked. A move is made once the pieces chosen can mean no other.
import type { Playable } from "./api";
import type { Board } from "./boards";
import { button, h } from "./dom";
import { say } from "./words";

export function pieces(boards: Board[], moves: Playable[], hint: Playable | undefined, play: (text: string) => void): HTMLElement {
  const ways = moves.flatMap((move) =>
    (boards[move.part]?.clicks(move.to ?? []) ?? []).map((ids) => ({ text: move.text, keys: ids.map((id) => `${move.part}:${id}`) })),
  );
  const hinted = ways.find(({ text }) => text === hint?.text)?.keys ?? [];
  const buttons = new Map<string, HTMLButtonElement>();
  let chosen: string[] = [];
  const open = (): typeof ways => ways.filter(({ keys }) => keys.length > 0 && chosen.every((key) => keys.includes(key)));
  const exact = (): string | undefined => open().find(({ keys }) => keys.length === chosen.length)?.text;
  const confirm = button(say("confirm"), () => play(exact() ?? ""), { className: "primary" });

  function refresh(): void {
    const usable = new Set(open().flatMap(({ keys }) => keys));
    buttons.forEach((piece, key) => Object.assign(piece, { disabled: !usable.has(key), ariaPressed: String(chosen.includes(key)) }));
    confirm.hidden = exact() === undefined;
  }

  function click(key: string): void {
    chosen = chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key];
    const move = exact();
    if (move && open().every(({ text }) => text === move)) play(move);
    refresh();
  }

  const parts = boards.map(({ rows, advice }, part) => {
    const drawn = rows.map((row) =>
      row.map(({ id, look, text = "" }) => {
        const key = `${part}:${id}`;
        const ariaLabel = `${say("part", part + 1)}, ${id}`;
        const piece = button(text, () => click(key), { className: `piece ${look}${hinted.includes(key) ? " hinted" : ""}`, ariaLabel });
        buttons.set(key, piece);
        return piece;
      }),
    );
    const number = boards.length > 1 && h("span", "faint number", {}, String(part + 1));
    const isRow = ["heaps", "pins", "coins"].includes(advice);
    return h("div", "part", {}, number, h("div", isRow ? "line" : "grid", {}, ...drawn.map((row) => h("div", "", {}, ...row))));
  });
  refresh();
  return h("div", "pieces", {}, ...parts, confirm);
}
