// Starts the built program and a browser. GRUNDY and CHROMIUM say where they are.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

export async function start() {
  const server = spawn(process.env.GRUNDY ?? "../target/debug/grundy", ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const address = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const faults = [];
  return {
    /** Script errors, and anything that the page's policy blocked. */
    faults,
    async open(state = {}, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1320, height: 900 }, locale: "en", ...options });
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      await page.goto(typeof state === "string" ? state : `${address}#${new URLSearchParams(state)}`);
      return page;
    },
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}

/** Waits until no panel, or not this one, is waiting for the server. */
export async function settled(page, panel = ".results .card") {
  await page.waitForFunction((panel) => [...document.querySelectorAll(panel)].every((card) => card.ariaBusy === "false"), panel);
}
