// A card that shows the answer to one question at a time.
import { ask, Refusal } from "./api";
import { type Child, fill, h } from "./dom";
import { say, type Word } from "./words";

export class Panel {
  readonly body = h("div", "body", {});
  readonly element: HTMLElement;
  private readonly bar = h("progress", "", { hidden: true, ariaLabel: say("working") });
  private asking = new AbortController();

  constructor(title: Word, ...controls: Child[]) {
    this.element = h("section", "card", { id: title }, h("header", "", {}, h("h2", "", {}, say(title)), this.bar, ...controls), this.body);
  }

  /** Stops the question under way, and marks what is shown as out of date. */
  cancel(): void {
    this.asking.abort();
    this.bar.hidden = true;
    this.element.ariaBusy = "true";
  }

  show(...children: Child[]): void {
    this.cancel();
    this.element.ariaBusy = "false";
    fill(this.body, ...children);
  }

  /** The answer, the reason for none, or nothing if a later question has replaced this one. */
  async ask<T>(route: string, request: object): Promise<T | Refusal | undefined> {
    this.cancel();
    const { signal } = (this.asking = new AbortController());
    const answer = await ask<T>(route, request, signal, (progress) => {
      this.bar.hidden = false;
      if (progress?.total) this.bar.value = Number(progress.done) / Number(progress.total);
      else this.bar.removeAttribute("value");
    }).catch((error: unknown) => (error instanceof Refusal ? error : new Refusal(say("offline"), "network")));
    return signal.aborted ? undefined : answer;
  }

  /** Asks, and shows what `view` makes of the answer. Gives the refusal, if there is one. */
  async update<T>(route: string, request: object, view: (answer: T) => Child[]): Promise<Refusal | undefined> {
    const answer = await this.ask<T>(route, request);
    if (answer instanceof Refusal) {
      this.show(failure(answer));
      return answer;
    }
    if (answer !== undefined) this.show(...view(answer));
    return undefined;
  }
}

export function failure(refusal: Refusal): HTMLElement {
  return h("pre", "error", { role: "alert", tabIndex: 0 }, refusal.message);
}

export function note(word: Word): HTMLElement {
  return h("p", "faint", {}, say(word));
}
