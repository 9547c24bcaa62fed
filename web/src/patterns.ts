// Periods and formulas, with code to copy.
import type { Pattern } from "./api";
import { button, type Child, h } from "./dom";
import { note } from "./panel";
import { basis } from "./verdict";
import { say } from "./words";

const LANGUAGES = { cpp: "C++", python: "Python", rust: "Rust" };

function code(name: string, text: string): HTMLElement {
  const listing = h("pre", "", { tabIndex: 0 }, text);
  const copy = button(say("copy"), () => {
    // The clipboard is closed to pages that are neither local nor secure, but a selection is not.
    getSelection()?.selectAllChildren(listing);
    navigator.clipboard?.writeText(text).then(() => (copy.textContent = say("copied")), () => undefined);
  });
  return h("details", "code", {}, h("summary", "", {}, name), copy, listing);
}

export function patterns(pattern: Pattern): Child[] {
  const findings = pattern.findings.map((finding) => {
    const { period, preperiod, saltus } = finding;
    const figures = [period && say("period", period), preperiod && say("from", preperiod), saltus && say("saltus", saltus)];
    const title = h("h3", "", {}, say(finding.of === "grundy" ? "grundy" : "outcome"), " ", h("span", "faint", {}, figures.filter(Boolean).join(", ")));
    return h("div", "", {}, title, finding.formula && h("pre", "formula", {}, finding.formula), basis(finding.basis, finding.method));
  });
  const listings = Object.entries(LANGUAGES).map(([key, name]) => pattern.code[key] && code(name, pattern.code[key]));
  return findings.length > 0 ? [...findings, ...listings] : [note("noPattern")];
}
