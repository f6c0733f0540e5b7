// Bundles the source into a few files, because loading hundreds of small modules would double a command's start-up.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

// Every command loads these two, and each is a hundred files or more.
const BUNDLED = ["kysely", "zod"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const workers = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".worker.ts"))
  .map((path) => [basename(path, ".ts"), join("src", path)]);

// esbuild cannot drop the unused members of a re-exported namespace, and `z` holds sixty languages' messages.
const onlyWhatIsUsedOfZod = {
  name: "zod-namespace",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('import { z } from "zod"', 'import * as z from "zod"'),
      loader: "ts",
    })),
};

mkdirSync("dist/web", { recursive: true });
for (const file of readdirSync("dist")) {
  if (file.endsWith(".js")) rmSync(join("dist", file));
}

// Every output lies directly in dist/, so `new URL("./x", import.meta.url)` means the same in each of them.
await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", ...Object.fromEntries(workers) },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node26",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  loader: { ".md": "text" },
  plugins: [onlyWhatIsUsedOfZod],
  logLevel: "warning",
});
for (const name of BUNDLED) copyFileSync(join("node_modules", name, "LICENSE"), join("dist", `LICENSE.${name}`));
