import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "./ports.ts";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** A real PostgreSQL server on loopback, in a temporary folder. `LUMEN_TEST_POSTGRES_BIN` names its programs' folder. */
export async function startPostgres() {
  const bin =
    process.env.LUMEN_TEST_POSTGRES_BIN ?? join(DEBIAN_VERSIONS, readdirSync(DEBIAN_VERSIONS).sort().at(-1), "bin");
  const folder = mkdtempSync(join(tmpdir(), "lumen-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...words) =>
    execFileSync(join(bin, program), ["-D", join(folder, "data"), ...words], { ...user, cwd: folder, stdio: "ignore" });
  const port = await freePort();
  const start = () =>
    run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", `-h 127.0.0.1 -p ${port} -k ${folder}`, "start");
  const stop = () => run("pg_ctl", "-w", "-m", "immediate", "stop");
  run("initdb", "-U", "lumen", "-A", "trust", "-E", "UTF8", "--no-sync");
  start();

  let databases = 0;
  return {
    start,
    stop,
    /** The address of a new, empty database. */
    async newDatabase() {
      const client = new pg.Client(`postgres://lumen@127.0.0.1:${port}/postgres`);
      await client.connect();
      await client.query(`create database test${++databases}`);
      await client.end();
      return `postgres://lumen@127.0.0.1:${port}/test${databases}`;
    },
    remove() {
      stop();
      rmSync(folder, { recursive: true });
    },
  };
}
