// How each game's position is drawn as pieces, and which pieces are clicked for a move.
// No rule lives here: only moves that the server lists can be made.
import type { Position } from "./api";
import { range } from "./dom";
import type { Word } from "./words";

export interface Piece {
  id: string;
  /** Its classes in the style sheet. */
  look: string;
  text?: string;
}

export interface Board {
  advice: Word;
  rows: Piece[][];
  /** The sets of pieces that make the move which leaves `to`. */
  clicks: (to: Position[]) => string[][];
}

/** Draws a part, given the part that the game began with. */
type Drawing = (state: Position, first: Position) => Board | undefined;

const LONGEST = 60;
const WIDEST = 16;

/** The numbers in a position, however nested. */
function numbers(position: Position | undefined): number[] {
  return typeof position === "string" ? [Number(position)] : (position ?? []).flatMap(numbers);
}

function cells(rows: number, columns: number, piece: (row: number, column: number) => Omit<Piece, "id">): Piece[][] {
  return range(rows).map((row) => range(columns).map((column) => ({ id: `${row + 1},${column + 1}`, ...piece(row, column) })));
}

function changed<T>(before: T[], after: T[]): T[] {
  return [...before.filter((item) => !after.includes(item)), ...after.filter((item) => !before.includes(item))];
}

function line(length: number, look: string): Piece[][] {
  return [range(length).map((index) => ({ id: String(index + 1), look }))];
}

const heap: Drawing = (state) => {
  const [size = 0] = numbers(state);
  if (!(size <= LONGEST)) return undefined;
  const clicks = (to: Position[]): string[][] => (to.length === 1 ? [[String((numbers(to[0])[0] ?? 0) + 1)]] : []);
  return { advice: "heaps", rows: line(size, "stone"), clicks };
};

const pins: Drawing = (state) => {
  const size = Number(state);
  const clicks = (to: Position[]): string[][] => {
    const [left = 0, right = 0] = numbers(to);
    return [left, right].map((before) => range(size - left - right).map((index) => String(before + index + 1)));
  };
  return size <= LONGEST ? { advice: "pins", rows: line(size, "pin"), clicks } : undefined;
};

const staircase: Drawing = (state, first) => {
  const steps = numbers(state);
  const height = Math.max(...[steps, numbers(first)].flatMap((heaps) => heaps.map((coins, step) => coins + step + 1)));
  if (height > 2 * WIDEST || steps.length > WIDEST) return undefined;
  const rows = cells(height, steps.length, (row, step) => {
    const above = height - row - step - 1;
    return above <= 0 ? { look: "tread", text: above === 0 ? String(step + 1) : "" } : { look: above <= (steps[step] ?? 0) ? "coin" : "gap" };
  });
  const clicks = ([to]: Position[]): string[][] =>
    numbers(to).flatMap((left, step) => (left < (steps[step] ?? 0) ? [[`${height - left - step - 1},${step + 1}`]] : []));
  return { advice: "staircase", rows, clicks };
};

const queen: Drawing = (state, first) => {
  const [[x, y], [wide = 0, high = 0]] = [numbers(state), numbers(first)];
  if (Math.max(wide, high) >= WIDEST) return undefined;
  const rows = cells(high + 1, wide + 1, (row, column) => ({
    look: (row + column) % 2 ? "square" : "square light",
    text: column === x && high - row === y ? "♛" : column === 0 && row === high ? "⚑" : "",
  }));
  return { advice: "queen", rows, clicks: (to) => [numbers(to)].map(([a = 0, b = 0]) => [`${high - b + 1},${a + 1}`]) };
};

function coins(least: number, absent: string): Drawing {
  return (state, first) => {
    const [places, last] = [numbers(state), Math.max(least, ...numbers(first))];
    const piece = (place: number): Piece => ({ id: String(place), look: places.includes(place) ? "coin" : absent, text: String(place) });
    const clicks = (to: Position[]): string[][] => [changed(places, numbers(to)).map(String)];
    return last <= LONGEST ? { advice: "coins", rows: [range(last - least + 1).map((index) => piece(index + least))], clicks } : undefined;
  };
}

/** A board typed by its sides is a pair of numbers; one under way is a list of lists. */
function sides(board: Position): number[] | undefined {
  return typeof board[0] === "string" ? numbers(board) : undefined;
}

const cram: Drawing = (state, first) => {
  const free = (board: Position = []): string[] => {
    const [rows = 0, columns = 0] = sides(board) ?? [];
    return rows ? cells(rows, columns, () => ({ look: "" })).flatMap((row) => row.map(({ id }) => id)) : [...board].map(String);
  };
  if (Math.max(...numbers(first)) > WIDEST) return undefined;
  const [rows = 0, columns = 0] = [0, 1].map((side) => Math.max(0, ...free(first).map((id) => Number(id.split(",")[side]))));
  const open = free(state);
  const look = (row: number, column: number): string => (open.includes(`${row + 1},${column + 1}`) ? "square light" : "square covered");
  return { advice: "cram", rows: cells(rows, columns, (row, column) => ({ look: look(row, column) })), clicks: ([to]) => [changed(open, free(to))] };
};

const chomp: Drawing = (state, first) => {
  const lengths = (board: Position = []): number[] => {
    const [rows = 0, columns = 0] = sides(board) ?? [];
    return rows ? range(rows).map(() => columns) : numbers(board);
  };
  if (Math.max(...numbers(first), numbers(first).length) > WIDEST) return undefined;
  const [now, whole] = [lengths(state), lengths(first)];
  const rows = cells(whole.length, whole[0] ?? 0, (row, column) => ({ look: column < (now[row] ?? 0) ? "square chocolate" : "gap", text: row + column ? "" : "☠" }));
  const clicks = ([to]: Position[]): string[][] => {
    const left = lengths(to);
    const row = now.findIndex((length, index) => length !== (left[index] ?? 0));
    return [[`${row + 1},${(left[row] ?? 0) + 1}`]];
  };
  return { advice: "chomp", rows, clicks };
};

const DRAWINGS: [RegExp, Drawing][] = [
  [/^(nimm?|bash|bachet|subtract(ion)?|fib(onacci)?|dynamic|(尼姆|巴什|斐波那契)博.)$/, heap],
  [/^(kayles|dawsons-.*|officers|octal)$/, pins],
  [/^(staircase|阶梯博.)$/, staircase],
  [/^(wythoff|威佐夫博.)$/, queen],
  [/^((turning|mock)-turtles|ruler)$/, coins(1, "coin tails")],
  [/^silver-dollar$/, coins(1, "square light")],
  [/^welter$/, coins(0, "square light")],
  [/^cram$/, cram],
  [/^chomp$/, chomp],
];

export function board(game: string, state: Position, first: Position): Board | undefined {
  const name = game.split(":")[0]?.trim().toLowerCase() ?? "";
  return DRAWINGS.find(([names]) => names.test(name))?.[1](state, first);
}
