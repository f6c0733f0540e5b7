import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { scratchFolder } from "./scratch.ts";

/** The built `lumen` command with a home and a working folder of its own. `through` is a command that starts it. */
export function terminal(env = {}, folder = scratchFolder(), through = []) {
  const home = resolve(folder, "home");
  const [program, ...leading] = [...through, process.execPath, resolve("dist/cli.js")];
  const start = (...words) =>
    spawn(program, [...leading, ...words], {
      cwd: folder,
      env: { ...process.env, LUMEN_HOME: home, ...env },
    });
  async function lumen(...words) {
    const child = start(...words);
    child.stdin.end();
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { code, stdout, stderr, json: words.includes("--json") ? JSON.parse(stdout) : undefined };
  }
  return { lumen, start, folder, home };
}
