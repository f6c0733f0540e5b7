import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const NOBODY = 65534;

/** A real server on loopback, with its data in a temporary folder. */
export async function startOpenSearch({ heap = "512m" } = {}) {
  const prefix = process.env.LUMEN_TEST_OPENSEARCH_PREFIX;
  if (!prefix) throw new Error("Set LUMEN_TEST_OPENSEARCH_PREFIX to a conda prefix that holds OpenSearch.");
  const installed = join(prefix, "libexec", "opensearch");
  for (const missing of ["plugins", "extensions"]) mkdirSync(join(installed, missing), { recursive: true });

  const folder = mkdtempSync(join(tmpdir(), "lumen-opensearch-"));
  const config = join(folder, "config");
  cpSync(join(installed, "config"), config, { recursive: true });
  for (const name of ["data", "logs", "tmp"]) mkdirSync(join(folder, name));
  const options = readFileSync(join(config, "jvm.options"), "utf8")
    .replace(/^(-Xm[sx]).*/gm, `$1${heap}`)
    .replace(/([=:])(logs\/|data$)/gm, `$1${folder}/$2`);
  writeFileSync(join(config, "jvm.options"), options);
  // OpenSearch refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, folder]);

  const settings = {
    "discovery.type": "single-node",
    "network.host": "127.0.0.1",
    // A port that was free when chosen may be taken by the time the server is up, so it picks its own.
    "node.portsfile": true,
    "http.port": 0,
    "transport.port": 0,
    "path.data": join(folder, "data"),
    "path.logs": join(folder, "logs"),
    // With a small heap, uncollected garbage alone would make the server turn requests away.
    "indices.breaker.total.use_real_memory": false,
    "cluster.routing.allocation.disk.threshold_enabled": false,
  };
  const server = spawn(
    join(installed, "bin", "opensearch"),
    Object.entries(settings).map(([name, value]) => `-E${name}=${value}`),
    {
      ...user,
      cwd: folder,
      env: {
        PATH: process.env.PATH,
        OPENSEARCH_JAVA_HOME: join(prefix, "lib", "jvm"),
        OPENSEARCH_PATH_CONF: config,
        OPENSEARCH_TMPDIR: join(folder, "tmp"),
      },
    },
  );
  let output = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (text) => {
      output = (output + text).slice(-4000);
    });
  }
  const exited = once(server, "exit");
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  const stop = async () => {
    kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  const portsFile = join(folder, "logs", "http.ports");
  const address = () => `http://${readFileSync(portsFile, "utf8").trim()}`;
  const deadline = Date.now() + 240_000;
  while (!existsSync(portsFile) || !(await fetch(`${address()}/_cluster/health`)).ok) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`OpenSearch did not start:\n${output}`);
    }
    await setTimeout(250);
  }
  return { url: address(), stop };
}
