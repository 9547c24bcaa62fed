// A table of values, as numbers and as a plot.
import { shown, type Table } from "./api";
import { type Child, h, range } from "./dom";
import { note } from "./panel";
import { plot } from "./plot";
import { say } from "./words";

const MOST_ROWS = 50;
const ROW = 10;

/** The entries by first coordinate, then second, with the names of each. */
export interface Sheet {
  cells: string[][];
  isPair: boolean;
  name: (side: number, index: number) => string;
}

export function isLosing(cell: string): boolean {
  return cell === "0" || cell === "P";
}

/** Names the numbers of a range: in full if it starts plainly, and else from its start as typed. */
function namer(typed = ""): (index: number) => string {
  const first = typed.includes("..") ? (typed.split("..")[0] ?? "") : "0";
  return (index) => (/^\d+$/.test(first) ? String(BigInt(first) + BigInt(index)) : `${first}+${index}`);
}

function grid(heads: string[], rows: [string, string[]][]): HTMLElement {
  const cell = (text: string): HTMLElement => h("td", isLosing(text) ? "losing" : "", {}, text);
  const head = h("tr", "", {}, h("td", "", {}), ...heads.map((text) => h("th", "", { scope: "col" }, text)));
  const body = rows.map(([name, cells]) => h("tr", "", {}, h("th", "", { scope: "row" }, name), ...cells.map(cell)));
  return h("div", "scroll", { tabIndex: 0 }, h("table", "", {}, heads.length > 0 && head, ...body));
}

export function values(table: Table, ranges: string[]): Child[] {
  const cells = table.values.map((row) => [row].flat().map((cell) => cell ?? "∞"));
  if (table.positions) {
    const rows = table.positions.slice(0, MOST_ROWS).map((position, index): [string, string[]] => [shown(position), cells[index] ?? []]);
    return [grid([], rows), cells.length > MOST_ROWS && note("cut")];
  }
  const names = ranges.map(namer);
  const sheet: Sheet = { cells, isPair: ranges.length === 2, name: (side, index) => names[side]?.(index) ?? "" };
  const rows = sheet.isPair ? cells : range(Math.ceil(cells.length / ROW)).map((row) => cells.slice(row * ROW, (row + 1) * ROW).flat());
  const width = rows[0]?.length ?? 0;
  const numbers = grid(
    range(Math.min(width, MOST_ROWS)).map((column) => (sheet.isPair ? sheet.name(1, column) : `+${column}`)),
    rows.slice(0, MOST_ROWS).map((row, index) => [sheet.name(0, sheet.isPair ? index : index * ROW), row.slice(0, MOST_ROWS)]),
  );
  const isCut = Math.max(rows.length, width) > MOST_ROWS;
  return [plot(sheet), h("details", "", { open: rows.length <= 6 }, h("summary", "", {}, say("asTable")), numbers, isCut && note("cut"))];
}
