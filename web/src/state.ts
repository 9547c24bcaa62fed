// All that the page shows follows from this, and the address holds it.

const DEFAULTS = {
  game: "nim",
  position: "3 5 7",
  ranges: "0..40",
  set: "",
  edges: "",
  /** The moves played, one a line. */
  history: "",
  /** These are on when not empty. */
  misere: "",
  conjecture: "",
  second: "",
  language: "",
  theme: "",
};

export type State = typeof DEFAULTS;

export function load(): State {
  const given = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => Object.hasOwn(DEFAULTS, key));
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

export function save(state: State): void {
  const kept = Object.entries(state).filter(([key, value]) => value !== "" || DEFAULTS[key as keyof State] !== "");
  history.replaceState(null, "", `#${new URLSearchParams(kept)}`);
}

export function takesEdges(state: State): boolean {
  return /^\s*(graph|geography|(green-)?hackenbush)\s*(:|$)/i.test(state.game);
}

/** What every request about this game carries. */
export function question(state: State): object {
  const settings = [...state.set.matchAll(/([^\s=＝,;]+)\s*[=＝]\s*(.*?)(?=\s*[^\s=＝,;]+\s*[=＝]|$)/g)];
  return {
    game: takesEdges(state) ? `${state.game.split(":")[0]?.trim()}:edges` : state.game.trimEnd(),
    edges: takesEdges(state) ? state.edges : null,
    set: Object.fromEntries(settings.map(([, name, value]) => [name, value])),
    misere: Boolean(state.misere),
    conjecture: Boolean(state.conjecture),
  };
}
