// Games to start from.
import { button, h } from "./dom";
import type { State } from "./state";
import { isChinese, say } from "./words";

const TOWN = "home school\nhome park\nschool park\npark lake\nschool shop\nshop lake";

const GAMES: [english: string, chinese: string, game: string, position: string, ranges: string][] = [
  ["Nim", "尼姆博弈", "nim", "3 5 7", "0..40"],
  ["Bash", "巴什博弈", "bash:3", "14", "0..40"],
  ["Fibonacci", "斐波那契博弈", "fibonacci", "20", "0..100"],
  ["Wythoff", "威佐夫博弈", "wythoff", "7 9", "0..40 0..40"],
  ["Staircase", "阶梯博弈", "staircase", "2 1 3 2 4", ""],
  ["Kayles", "保龄球", "kayles", "11", "0..140"],
  ["Turtles", "翻硬币", "mock-turtles", "3 6 9 10", ""],
  ["Silver dollar", "银币游戏", "silver-dollar", "3 5 8 14", ""],
  ["Cram", "多米诺骨牌", "cram", "4 5", "1..4 1..5"],
  ["Chomp", "巧克力", "chomp", "4 7", "1..7 1..7"],
  ["Graph", "有向图游戏", "graph", "home school", ""],
  ["Your rules", "自定义规则", "# Take a divisor, but not everything.\nn -> n - d for d in divisors(n) if d < n", "24", "1..128"],
];

export function gallery(pick: (change: Partial<State>) => void): HTMLElement {
  const choose = (game: string, position: string, ranges: string): void =>
    pick({ game, position, ranges, set: "", history: "", edges: /^(graph|geography|hackenbush)/.test(game) ? TOWN : "" });
  const chips = GAMES.map(([english, chinese, ...state]) => button(isChinese() ? chinese : english, () => choose(...state)));
  const more = h("select", "", { ariaLabel: say("catalog") }, h("option", "", { value: "" }, say("catalog")));
  more.onchange = () => {
    const [game = "", ...position] = more.value.split(" ");
    const ranges = /^(wythoff|euclid)/.test(game) ? "0..40 0..40" : position.length <= 2 && /^\d/.test(position.join()) ? "0..100" : "";
    if (game) choose(game.replace(/:games\/.*/, ""), position.join(" "), /^(cram|chomp)/.test(game) ? "1..4 1..5" : ranges);
    more.value = "";
  };
  fetch("api/games")
    .then((response) => response.json())
    .then((games: { name: string; example: string }[]) => more.append(...games.map(({ name, example }) => h("option", "", { value: example }, name))))
    .catch(() => more.remove());
  return h("div", "chips", { role: "group", ariaLabel: say("gallery") }, ...chips, more);
}
