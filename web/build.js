// Writes the bundle that the server carries, and the notices of the libraries in it.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../crates/grundy-web/assets";
const { metafile } = await build({
  entryPoints: [{ in: "src/main.ts", out: "app" }, { in: "src/style.css", out: "app" }],
  outdir,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  metafile: true,
  banner: { js: "// Built from web/ by `npm run build`. The libraries' notices are in licences.txt." },
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${outdir}/licences.txt`, notices.join("\n\n"));
