// The page: what the user types on one side, and what follows from it on the other.
import type { Answer, Pattern, Table } from "./api";
import { button, field, fill, h } from "./dom";
import { Editor } from "./editor";
import { gallery } from "./gallery";
import { note, Panel } from "./panel";
import { patterns } from "./patterns";
import { Play } from "./play";
import { load, question, save, type State, takesEdges } from "./state";
import { values } from "./values";
import { verdict } from "./verdict";
import { isChinese, say } from "./words";

/** How long the user may pause, in milliseconds, and still be typing. */
const PAUSE = 120;

const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

class Explorer {
  private readonly editor: Editor;
  private readonly edges: HTMLElement;
  private readonly play: Play;
  private readonly table: Panel;
  private readonly verdict = new Panel("verdict");
  private readonly patterns = new Panel("patterns");
  private readonly stale = new Set<Panel>();
  private timer?: number;

  constructor(private readonly state: State) {
    this.editor = new Editor(state.game, say("game"), (game) => this.change({ game }));
    this.edges = field(say("edges"), this.input("edges", h("textarea", "", { rows: 6 })));
    this.play = new Play(state);
    this.table = new Panel("table", field(say("ranges"), this.input("ranges")));
    const form = h("section", "card inputs", {},
      gallery((change) => open({ ...state, ...change })),
      h("div", "field", {}, h("span", "", {}, say("game")), this.editor.element),
      this.edges,
      field(say("position"), this.input("position")),
      field(say("set"), this.input("set")),
      this.check("misere"),
      this.check("conjecture"),
    );
    const results = h("div", "results", {}, ...this.panels().map(({ element }) => element));
    fill(document.body, this.header(), h("main", "", {}, form, results), h("footer", "", {}, h("a", "", { href: "licences.txt" }, say("licences"))));
    this.panels().forEach((panel) => this.stale.add(panel));
    this.refresh();
  }

  close(): void {
    clearTimeout(this.timer);
    this.panels().forEach((panel) => panel.cancel());
  }

  private panels(): Panel[] {
    return [this.verdict, this.play.panel, this.table, this.patterns];
  }

  private header(): HTMLElement {
    const isDark = document.documentElement.dataset.theme === "dark";
    return h("header", "top", {},
      h("h1", "", {}, h("img", "", { src: "icon.svg", alt: "" }), "grundy"),
      h("p", "faint", {}, say("motto")),
      button(say("otherLanguage"), () => open({ ...this.state, language: isChinese() ? "en" : "zh" })),
      button(say("theme"), () => open({ ...this.state, theme: isDark ? "light" : "dark" })),
    );
  }

  private input(key: keyof State, control: HTMLInputElement | HTMLTextAreaElement = h("input", "", {})): HTMLElement {
    const oninput = (): void => this.change({ [key]: control.value });
    return Object.assign(control, { value: this.state[key], spellcheck: false, autocomplete: "off", autocapitalize: "off", oninput });
  }

  private check(key: "misere" | "conjecture"): HTMLElement {
    const box = h("input", "", { type: "checkbox", checked: Boolean(this.state[key]) });
    box.onchange = () => this.change({ [key]: box.checked ? "1" : "" });
    return h("label", "check", {}, box, say(key));
  }

  private change(change: Partial<State>): void {
    const touched = "ranges" in change ? [this.table] : "position" in change ? [this.verdict, this.play.panel] : this.panels();
    Object.assign(this.state, change, touched.includes(this.play.panel) && { history: "" });
    for (const panel of touched) {
      panel.cancel();
      this.stale.add(panel);
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), PAUSE);
  }

  private refresh(): void {
    const { state } = this;
    const [asked, ranges] = [question(state), state.ranges.replace(/\s*\.\.\s*/g, "..").split(/[\s,]+/).filter(Boolean)];
    save(state);
    this.edges.hidden = !takesEdges(state);
    if (this.stale.delete(this.verdict)) {
      void this.verdict.update<Answer>("solve", { ...asked, position: state.position, explain: true, moves: 8 }, verdict).then((refusal) => {
        this.editor.mark(refusal?.message ?? "");
        // A fault in reading the rules is every panel's fault, and is said once.
        if (refusal?.kind === "input" && /--> rules/.test(refusal.message) && !/\nwhile /.test(refusal.message)) {
          this.panels().slice(1).forEach((panel) => panel.show(note("seeAbove")));
        }
      });
    }
    if (this.stale.delete(this.play.panel)) void this.play.open();
    if (this.stale.delete(this.patterns)) void this.patterns.update<Pattern>("pattern", { ...asked, emit: true }, patterns);
    if (!this.stale.delete(this.table)) return;
    if (ranges.length > 2 || (ranges.length === 0 && !takesEdges(state))) this.table.show(note("noRange"));
    else void this.table.update<Table>("table", { ...asked, ranges }, (table) => values(table, ranges));
  }
}

let explorer: Explorer | undefined;

/** Builds the page afresh, and leaves the focus on the button that had it. */
function open(state: State): void {
  const buttons = (): Element[] => [...document.querySelectorAll(".top button, .inputs button")];
  const focused = buttons().findIndex((element) => element === document.activeElement);
  document.documentElement.lang = (state.language || navigator.language).startsWith("zh") ? "zh" : "en";
  document.documentElement.dataset.theme = state.theme || (PREFERS_DARK.matches ? "dark" : "light");
  explorer?.close();
  explorer = new Explorer(state);
  (buttons()[focused] as HTMLElement | undefined)?.focus();
}

addEventListener("hashchange", () => open(load()));
PREFERS_DARK.addEventListener("change", () => open(load()));
open(load());
