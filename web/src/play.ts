// A game against the engine. The server keeps nothing: each request carries the moves so far.
import { type Match, type Playable, type Position, Refusal, shown } from "./api";
import { board } from "./boards";
import { button, type Child, h } from "./dom";
import { failure, note, Panel } from "./panel";
import { pieces } from "./pieces";
import { question, save, type State } from "./state";
import { described } from "./verdict";
import { say } from "./words";

const MOST_BOARDS = 12;
const MOST_LISTED = 100;

export class Play {
  readonly panel = new Panel("play");
  private first: Position[] = [];

  constructor(private readonly state: State) {}

  /** Shows the game that the state holds. */
  async open(): Promise<void> {
    const start = await this.ask([], false);
    if (start instanceof Refusal) this.panel.show(failure(start));
    else if (start) {
      this.first = start.parts;
      await this.go(this.history(), start);
    }
  }

  private history(): string[] {
    return this.state.history.split("\n").filter(Boolean);
  }

  private isYours(played: number): boolean {
    return played % 2 === (this.state.second ? 1 : 0);
  }

  private ask(history: string[], reply: boolean): Promise<Match | Refusal | undefined> {
    return this.panel.ask<Match>("play", { ...question(this.state), position: this.state.position, history, reply });
  }

  /** Goes to the game after `history` and the engine's reply, or else stays at `before` and says why. */
  private async go(history: string[], before: Match): Promise<void> {
    const match = await this.ask(history, !this.isYours(history.length));
    if (match instanceof Refusal) this.show(before, undefined, match);
    else if (match) this.show(match);
  }

  private async hint(match: Match): Promise<void> {
    const next = await this.ask(this.history(), true);
    if (next instanceof Refusal) this.show(match, undefined, next);
    else if (next) this.show(match, next.history.at(-1));
  }

  private status(match: Match, hint?: Playable): string {
    const [last, isYours] = [match.history.at(-1), this.isYours(match.history.length)];
    const named = (move: Playable): string => move.label ?? move.text;
    const played = last && isYours ? `${say("played", named(last))} ` : "";
    if (match.moves.length === 0) return played + say(isYours === match.misere ? "youWin" : "youLose");
    return hint ? say("hinted", described(hint, match.parts)) : played + say("yourTurn");
  }

  private controls(match: Match): HTMLElement {
    const history = this.history();
    const back = history.length - (this.isYours(history.length) ? 2 : 1);
    const second = h("input", "", { type: "checkbox", checked: Boolean(this.state.second) });
    second.onchange = () => {
      this.state.second = second.checked ? "1" : "";
      void this.go([], match);
    };
    return h("div", "controls", {},
      button(say("hint"), () => void this.hint(match), { disabled: match.moves.length === 0 }),
      button(say("undo"), () => void this.go(history.slice(0, back), match), { disabled: back < 0 }),
      button(say("restart"), () => void this.go([], match)),
      h("label", "check", {}, second, say("second")),
    );
  }

  private moves(match: Match, hasBoard: boolean, play: (text: string) => void): Child[] {
    if (match.moves.length === 0) return [];
    const listed = match.moves.slice(0, MOST_LISTED).map((move) => button(described(move, match.parts), () => play(move.text)));
    const typed = h("input", "", { placeholder: say("typed"), ariaLabel: say("typed"), required: true, autocomplete: "off" });
    const form = h("form", "controls", {}, typed, h("button", "", {}, say("move")));
    form.onsubmit = (event) => {
      event.preventDefault();
      play(typed.value);
    };
    const more = match.moves.length > MOST_LISTED && note("more");
    return [h("details", "", { open: !hasBoard }, h("summary", "", {}, say("moves")), h("div", "chips moves", {}, ...listed), more, form)];
  }

  private show(match: Match, hint?: Playable, refusal?: Refusal): void {
    this.state.history = match.history.map(({ text }) => text).join("\n");
    save(this.state);
    const play = (text: string): void => void this.go([...this.history(), text], match);
    const boards = match.parts.flatMap((part, index) => board(this.state.game, part, this.first[index] ?? part) ?? []);
    const hasBoard = boards.length === match.parts.length && boards.length <= MOST_BOARDS && !match.more_moves;
    const status = h("p", "status", { role: "status", tabIndex: -1 }, this.status(match, hint));
    const hadFocus = this.panel.element.contains(document.activeElement);
    this.panel.show(
      status,
      hasBoard ? pieces(boards, match.moves, hint, play) : h("pre", "", {}, match.parts.map(shown).join("   ") || say("nothing")),
      hasBoard && match.moves.length > 0 && boards[0] && note(boards[0].advice),
      refusal && failure(refusal),
      this.controls(match),
      ...this.moves(match, hasBoard, play),
    );
    // What had the focus is gone, and the keyboard should not be sent back to the top of the page.
    if (hadFocus) status.focus({ preventScroll: true });
  }
}
