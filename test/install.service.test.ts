import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { madeUpRecords, writeJsonLines } from "./support/lumen.ts";
import { scratchFolder } from "./support/scratch.ts";

const INSTALL_MS = 1_200_000;
// The space and the accent find any path that is mistaken for a URL or split by a shell.
const root = mkdtempSync(join(tmpdir(), "lumen install é-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

// A stranger's shell has none of this checkout's tools on its path.
const stranger = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|npm_(?!config))/.test(name))),
  PATH: process.env.PATH.replace(/[^:;]*node_modules[^:;]*[:;]/g, ""),
};
const run = (cwd, program, words, env = {}) =>
  promisify(execFile)(program, words, { cwd, env: { ...stranger, ...env }, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );

async function tarball() {
  await run(".", "npm", ["pack", "--pack-destination", root]);
  return join(
    root,
    readdirSync(root).find((name) => name.endsWith(".tgz")),
  );
}

/** A repository of the files as they stand, so that changes not yet committed are tested too. */
async function gitUrl() {
  const repository = mkdtempSync(join(tmpdir(), "lumen-repository-"));
  cpSync(".", repository, {
    recursive: true,
    filter: (path) => !["node_modules", "dist", ".git"].includes(basename(path)),
  });
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
  await run(repository, "git", ["init"]);
  await run(repository, "git", ["add", "."]);
  await run(repository, "git", [...author, "commit", "-m", "Snapshot"]);
  return { spec: `git+${pathToFileURL(repository)}`, tidy: () => rmSync(repository, { recursive: true, force: true }) };
}

const PROGRAM = `
import { type CallOptions, LumenError, openLumen, type OutputOf, translate } from "lumen-search";

const lumen = openLumen({ memory: true });
const onNotice: CallOptions["onNotice"] = (notice) => {
  // This kind of notice is declared by augmenting a module.
  if (notice.type === "clarification_required") console.log(notice);
};
const listed: OutputOf<"listProjects"> = await lumen.call("listProjects", {}, { onNotice });
// @ts-expect-error An output that had decayed to any would pass.
listed.items satisfies string[];
// @ts-expect-error So would an input.
const error = await lumen.call("status", { project: 1 }).catch((thrown: unknown) => thrown);
console.log(translate("gout", { to: "pubmed" }).text?.includes("gout"), error instanceof LumenError);
await lumen.close();
`;

describe.each([
  ["npm pack", async () => ({ spec: await tarball() })],
  ["a git URL", gitUrl],
])("installed from %s", (name, prepare) => {
  const app = join(root, name);
  const installed = join(app, "node_modules", "lumen-search");
  const cli = join(app, "node_modules", ".bin", "lumen");
  const freshHome = () => ({ LUMEN_HOME: join(scratchFolder(), "home") });

  beforeAll(async () => {
    const { spec, tidy } = await prepare();
    mkdirSync(app);
    writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
    const options = ["--no-audit", "--no-fund", "--prefer-offline", "--allow-git=all"];
    await run(app, "npm", ["install", ...options, spec, "@types/node@26"]).finally(tidy);
  }, INSTALL_MS);

  test("the main job runs", async () => {
    const home = freshHome();
    const lumen = (...words) => run(app, cli, words, home);
    writeFileSync(join(app, "strategy.txt"), "gout AND diet");
    await lumen("library", "add", "mine", writeJsonLines(madeUpRecords(120)));
    await lumen("new", "Diet and gout", "--project", "p", "--source", "library:mine", "--no-clarify");
    await lumen("strategy", "set", "strategy.txt");
    expect(await lumen("test")).toContain("APPROPRIATE");
    await lumen("approve");
    await lumen("run");
    expect((await lumen("export", "--format", "ris")).match(/^TY {2}-/gm)).toHaveLength(120);
    await lumen("export", "--format", "prisma-s-docx", "--out", "report.docx");
    expect(readFileSync(join(app, "report.docx"), "latin1")).toContain("word/document.xml");
  });

  test("the server has the web app's files, and answers through its workers", async () => {
    const server = spawn(cli, ["serve", "--sample", "--port", "0", "--json"], {
      cwd: app,
      env: { ...stranger, ...freshHome() },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    onTestFinished(() => server.kill() && exited);
    const { url, token } = JSON.parse(await once(createInterface(server.stdout), "line"));
    const script = (await (await fetch(url)).text()).match(/src="(\/assets\/[^"]+\.js)"/)?.[1];
    expect((await fetch(`${url}${script}`)).headers.get("Content-Type")).toContain("javascript");
    const headers = { Authorization: `Bearer ${token}` };
    const projects = await fetch(`${url}/api/list-projects`, { method: "POST", headers, body: "{}" });
    expect((await projects.json()).items).toHaveLength(1);
  });

  test("the MCP server lists its tools", async () => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: cli, args: ["mcp"], cwd: app, env: { ...stranger, ...freshHome() } }),
    );
    const { tools } = await client.listTools();
    await client.close();
    expect(tools.length).toBeGreaterThan(5);
  });

  test("a strict TypeScript program type-checks, with the package's own declarations, and runs", async () => {
    writeFileSync(join(app, "program.ts"), PROGRAM);
    const options = "--strict --module nodenext --target es2026 --lib es2026 --types node --skipLibCheck false";
    await run(app, process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...options.split(" "), "program.ts"]);
    expect(await run(app, process.execPath, ["program.js"], { NO_COLOR: "1" })).toBe("true true\n");
  });

  test("it holds only the build and the manual, with the licence of all that is bundled", () => {
    const files = readdirSync(installed, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name).slice(installed.length + 1))
      .filter((path) => !path.startsWith("node_modules"));
    const expected =
      /^(package\.json|[A-Z]+(\.md)?|docs\/.+\.(md|png|svg)|dist\/([^/]+\.js|LICENSE\.[^/]+|types\/.+\.d\.ts|web\/.+\.(html|js|css|svg|md)))$/;
    expect(files.filter((path) => !expected.test(path) || /\.test\.(js|d\.ts)$/.test(path))).toEqual([]);

    const read = (path) => readFileSync(join(installed, path), "utf8");
    const code = files.filter((path) => /^dist\/[^/]+\.js$/.test(path)).map(read);
    const bundled = new Set(code.join("\n").match(/(?<=^\/\/ .*node_modules\/)(@[^/]+\/)?[^/]+/gm));
    expect(bundled).toContain("zod");
    for (const each of bundled) expect(read(`dist/LICENSE.${basename(each)}`)).toMatch(/copyright/i);
    expect(read("dist/web/LICENSES.md")).toContain("react-dom");
  });
});
