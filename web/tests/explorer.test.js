import assert from "node:assert/strict";
import { after, test } from "node:test";
import { settled, start } from "./browser.js";

const explorer = await start();
after(async () => {
  await explorer.stop();
  assert.deepEqual(explorer.faults, []);
});

async function click(page, ...ids) {
  for (const id of ids) await page.getByRole("button", { name: `part ${id}`, exact: true }).click();
}

function history(page) {
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get("history")?.split("\n") ?? [];
}

test("a typed rule shows its verdict, table, pattern and code", async () => {
  const page = await explorer.open({ position: "7" });
  await page.getByRole("textbox", { name: "Game or rules" }).fill("n -> n - k for k in {1, 3, 4}");
  await page.locator("#patterns").getByText("period 7").first().waitFor();
  await settled(page);
  assert.match(await page.innerText("#verdict"), /The player to move loses/);
  assert.match(await page.innerText("#patterns .badge"), /proved/);
  assert.match(await page.textContent("#patterns .code pre"), /Int grundy\(Int n\)/);
  await page.locator("canvas").focus();
  for (let heap = 0; heap <= 5; heap++) await page.keyboard.press("ArrowRight");
  assert.equal(await page.innerText("output"), "5 ↦ 3");
  await page.locator("canvas").hover({ position: { x: 48, y: 50 } });
  assert.equal(await page.innerText("output"), "0 ↦ 0");
});

test("an error is explained and marked in place", async () => {
  const page = await explorer.open({ game: "n -> n - 1\nn -> n - isqr(n)" });
  assert.equal(await page.innerText(".cm-lintRange-error"), "isqr");
  assert.match(await page.innerText("#verdict .error"), /isqrt/);
});

test("the engine wins a game that the player starts lost, and a link reopens it", async () => {
  const page = await explorer.open({ game: "nim", position: "1 2 3" });
  await click(page, "3, 3");
  await page.getByText("grundy played").waitFor();
  const copy = await explorer.open(page.url());
  await settled(copy);
  assert.equal(await copy.innerText("#play .status"), await page.innerText("#play .status"));
  assert.equal(await copy.locator(".stone").count(), 4);
  while (await copy.locator(".stone:enabled").count()) {
    await copy.locator(".stone:enabled").last().press("Enter");
    await settled(copy);
  }
  assert.match(await copy.innerText("#play .status"), /grundy wins/);
  await copy.getByRole("button", { name: "Undo" }).click();
  await copy.getByText("Your move").waitFor();
});

for (const [game, position, ids, move] of [
  ["fibonacci", "10", ["1, 9"], "1: [8, 4]"],
  ["staircase", "1 2", ["1, 1,2"], "1: [2, 1]"],
  ["wythoff", "3 4", ["1, 3,2"], "1: [1, 2]"],
  ["kayles", "7", ["1, 5", "1, 4"], "1: 2 + 3"],
  ["silver-dollar", "2 6", ["1, 6", "1, 3"], "1: [2, 3]"],
  ["turning-turtles", "2 6", ["1, 6", "1, 3"], "1: [2, 3]"],
  ["cram", "2 2", ["1, 1,1", "1, 2,1"], "1: [[1, 2], [2, 2]]"],
  ["chomp", "3 4", ["1, 2,3"], "1: [[4, 2, 2]]"],
]) {
  test(`clicking the pieces of ${game} makes that move`, async () => {
    const page = await explorer.open({ game, position, ranges: "" });
    await click(page, ...ids);
    await page.getByText("grundy played").waitFor();
    assert.equal(history(page)[0], move);
    await page.close();
  });
}

test("labels and vertex names stay text", async () => {
  const markup = "<img/src=x/onerror=alert`1`>";
  for (const state of [{ game: `n -> n - 1 as "${markup}"`, position: "1" }, { game: "graph", edges: `${markup} end`, position: markup, ranges: "" }]) {
    const page = await explorer.open(state);
    await settled(page);
    assert.ok((await page.innerText("#verdict")).includes(markup));
    assert.equal(await page.locator("main img").count(), 0);
  }
});

test("a long question shows progress, and typing on drops it", async () => {
  const page = await explorer.open({ game: "subtract:squares", position: "10^8" });
  await page.locator("#verdict progress").waitFor();
  const dropped = page.waitForEvent("requestfailed", (request) => request.url().endsWith("solve"));
  await page.getByLabel("Position").fill("5");
  await dropped;
  await page.locator("#verdict").getByText("The player to move loses").waitFor();
  await page.close();
});

test("it fits a phone, in Chinese and in the dark", async () => {
  const page = await explorer.open({ game: "wythoff", position: "7 9", ranges: "40 40" }, { viewport: { width: 360, height: 700 }, locale: "zh-CN", colorScheme: "dark" });
  await settled(page);
  assert.match(await page.innerText("#verdict"), /先手必胜/);
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, getComputedStyle(document.body).colorScheme]), [360, "dark"]);
});
