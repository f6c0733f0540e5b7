import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

/** How to start `lumen` on the home in `folder`, so that `usageOf` can say what it cost once it has ended. */
export const lumenProcess = (folder, words) => ({
  command: process.execPath,
  args: ["--import", new URL("usage.mjs", import.meta.url).href, CLI, ...words],
  env: { ...process.env, LUMEN_HOME: join(folder, "home"), USAGE_FILE: join(folder, "usage.json") },
});

export function usageOf(folder) {
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(join(folder, "usage.json"), "utf8"));
  return { megabytes: maxRSS / 1024, cpu: (userCPUTime + systemCPUTime) / 1000 };
}

/** `stop` gives the server's peak memory. */
export async function startServer(folder) {
  const { command, args, env } = lumenProcess(folder, ["serve", "--port", "0", "--json"]);
  const server = spawn(command, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const { url, token } = JSON.parse(await once(createInterface(server.stdout), "line"));
  async function stop() {
    server.kill();
    await once(server, "exit");
    return usageOf(folder).megabytes;
  }
  return { url, token, stop };
}
