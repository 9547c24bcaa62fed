// A scatter for one range and a heat map for two, read by pointer or arrow keys.
import { h } from "./dom";
import { isLosing, type Sheet } from "./values";
import { say } from "./words";

const MARGIN = { left: 46, right: 14, top: 10, bottom: 26 };
const OUTCOMES = ["P", "N", "draw"];
const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** About `most` offsets below `length`, which are round when added to `first`. */
function ticks(length: number, most: number, first = "0"): number[] {
  const unit = 10 ** Math.floor(Math.log10(Math.max(length / most, 1)));
  const gap = unit * ([1, 2, 5].find((factor) => length / (unit * factor) <= most) ?? 10);
  const start = (gap - ((Number(first.slice(-15)) || 0) % gap)) % gap;
  return Array.from({ length: Math.ceil((length - start) / gap) }, (_, index) => start + index * gap);
}

class Plot {
  readonly canvas = h("canvas", "", { tabIndex: 0, role: "img", ariaLabel: say("plot") });
  readonly readout = h("output", "", {}, say("hover"));
  private readonly isOutcomes: boolean;
  private readonly most: number;
  private readonly size: [number, number];
  private step: [number, number] = [1, 1];
  private chosen?: [number, number];

  constructor(private readonly sheet: Sheet) {
    this.isOutcomes = OUTCOMES.includes(sheet.cells[0]?.[0] ?? "");
    this.most = sheet.cells.flat().reduce((most, cell) => Math.max(most, this.height(cell)), 1);
    this.size = [sheet.cells.length, sheet.isPair ? (sheet.cells[0]?.length ?? 1) : this.most + 1];
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.canvas.onpointermove = ({ offsetX, offsetY }) =>
      this.choose((offsetX - MARGIN.left) / this.step[0], (this.canvas.clientHeight - MARGIN.bottom - offsetY) / this.step[1]);
    this.canvas.onkeydown = (event) => {
      const [arrow, [x, y]] = [ARROWS[event.key], this.chosen ?? [-1, 0]];
      if (!arrow) return;
      event.preventDefault();
      this.choose(x + arrow[0], y + arrow[1]);
    };
  }

  private height(cell: string): number {
    return this.isOutcomes ? OUTCOMES.indexOf(cell) : Math.min(Number(cell) || 0, 1e300);
  }

  private choose(across: number, up: number): void {
    const clamp = (place: number, length: number): number => Math.max(0, Math.min(Math.floor(place), length - 1));
    const [x, y] = (this.chosen = [clamp(across, this.size[0]), this.sheet.isPair ? clamp(up, this.size[1]) : 0]);
    const place = this.sheet.isPair ? `(${this.sheet.name(0, x)}, ${this.sheet.name(1, y)})` : this.sheet.name(0, x);
    this.readout.textContent = `${place} ↦ ${this.sheet.cells[x]?.[y]}`;
    this.draw();
  }

  private draw(): void {
    const { canvas, sheet, size } = this;
    const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
    if (!pen || width === 0) return;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const [across, up] = (this.step = [(width - MARGIN.left - MARGIN.right) / size[0], (height - MARGIN.top - MARGIN.bottom) / size[1]]);
    const x = (offset: number): number => MARGIN.left + across * (offset + 0.5);
    const y = (offset: number): number => height - MARGIN.bottom - up * (offset + 0.5);
    const style = getComputedStyle(canvas);
    const [faint = "", line = "", accent = "", losing = "", text = ""] = ["faint", "line", "accent", "losing", "text"].map((name) => style.getPropertyValue(`--${name}`));

    Object.assign(pen, { font: `12px ${style.fontFamily}`, fillStyle: faint, textBaseline: "middle", textAlign: "center" });
    const longest = sheet.name(0, size[0]).length;
    ticks(size[0], width / (30 + 8 * longest), sheet.name(0, 0)).forEach((tick) => pen.fillText(sheet.name(0, tick), x(tick), height - 12));
    pen.textAlign = "right";
    for (const tick of ticks(size[1], 6, sheet.isPair ? sheet.name(1, 0) : "0")) {
      const value = tick < 1e5 ? String(tick) : tick.toExponential(0);
      pen.fillStyle = faint;
      pen.fillText(sheet.isPair ? sheet.name(1, tick) : this.isOutcomes ? (OUTCOMES[tick] ?? "") : value, MARGIN.left - 6, y(tick));
      pen.fillStyle = line;
      if (!sheet.isPair) pen.fillRect(MARGIN.left, Math.round(y(tick)), across * size[0], 1);
    }

    const dot = Math.max(size[0] > 500 ? 2 : 4, Math.min(across - 1, 7));
    const box = (column: number, row: number): [number, number, number, number] => {
      if (!sheet.isPair) return [x(column) - dot / 2, y(this.height(sheet.cells[column]?.[0] ?? "")) - dot / 2, dot, dot];
      const [left, top] = [Math.round(x(column - 0.5)), Math.round(y(row + 0.5))];
      return [left, top, Math.round(x(column + 0.5)) - left, Math.round(y(row - 0.5)) - top];
    };
    sheet.cells.forEach((cells, column) =>
      cells.forEach((cell, row) => {
        const isEndless = cell === "∞" || cell === "draw";
        pen.fillStyle = isLosing(cell) ? losing : isEndless ? faint : accent;
        pen.globalAlpha = !sheet.isPair || isLosing(cell) || isEndless ? 1 : this.isOutcomes ? 0.25 : 0.1 + (0.9 * this.height(cell)) / this.most;
        pen.fillRect(...box(column, row));
      }),
    );
    if (this.chosen) {
      const [left, top, wide, high] = box(...this.chosen);
      Object.assign(pen, { globalAlpha: 1, strokeStyle: text, lineWidth: 2 });
      pen.strokeRect(left - 2, top - 2, wide + 4, high + 4);
    }
  }
}

export function plot(sheet: Sheet): HTMLElement {
  const { canvas, readout } = new Plot(sheet);
  const keys = [h("span", "key losing", {}, say("losingKey")), h("span", "key", {}, say(sheet.isPair ? "otherKey" : "winningKey"))];
  return h("figure", sheet.isPair ? "map" : "", {}, canvas, h("figcaption", "", {}, readout, h("span", "faint", {}, ...keys)));
}
