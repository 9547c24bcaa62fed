// The editor of rules: highlighting, and errors marked in place.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h } from "./dom";

const KEYWORD = /^(param|let|start|end|forbid|unordered|misere|for|in|if|then|else|and|or|not|as|by|each|true|false)\b/;

const language = StreamLanguage.define<null>({
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^\d+/)) return "number";
    if (stream.match(KEYWORD) || stream.match(/^(->|\+\+)/)) return "keyword";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.number, tags.string], color: "var(--losing)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55", maxHeight: "22rem" },
  ".cm-content": { caretColor: "var(--text)", minHeight: "5.5rem" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--faint)" },
  ".cm-tooltip": { background: "var(--card)", border: "1px solid var(--line)" },
});

export class Editor {
  readonly element = h("div", "editor", {});
  private readonly view: EditorView;

  constructor(text: string, label: string, changed: (text: string) => void) {
    // In a shadow root the editor needs no inline styles, which the page's policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    const listener = EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString()));
    const keys = keymap.of([...defaultKeymap, ...historyKeymap]);
    const named = EditorView.contentAttributes.of({ "aria-label": label });
    const extensions = [language, syntaxHighlighting(colours), theme, lineNumbers(), history(), keys, named, listener, EditorView.lineWrapping];
    this.view = new EditorView({ doc: text, extensions, root, parent: root });
  }

  /** Underlines the place that an error's message points at, or else nothing. */
  mark(message: string): void {
    const { state } = this.view;
    const [, row, column, carets = ""] = /--> rules, line (\d+), column (\d+)\n.*\n[^^\n]*(\^+)/.exec(message) ?? [];
    const lines = row && Number(row) <= state.doc.lines ? [state.doc.line(Number(row))] : [];
    const marks = lines.map((line) => {
      const from = Math.max(line.from, Math.min(line.from + Number(column) - 1, line.to - 1));
      return { from, to: Math.min(from + carets.length, line.to), severity: "error" as const, message: message.split("\n")[0] ?? "" };
    });
    this.view.dispatch(setDiagnostics(state, marks));
  }
}
