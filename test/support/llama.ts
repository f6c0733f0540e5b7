import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "./ports.ts";

/** A real llama-server on loopback. Its model has random weights: the replies obey a schema and mean nothing. */
export async function startLlama() {
  const prefix = process.env.LUMEN_TEST_LLAMA_PREFIX;
  if (!prefix) throw new Error("Set LUMEN_TEST_LLAMA_PREFIX to a conda prefix that holds llama.cpp and gguf.");
  const folder = mkdtempSync(join(tmpdir(), "lumen-llama-"));
  const weights = join(folder, "tiny.gguf");
  execFileSync(join(prefix, "bin", "python"), [join(import.meta.dirname, "tiny-model.py"), weights]);

  const port = await freePort();
  const options = `--host 127.0.0.1 --port ${port} -t 1 -np 1 -c 32768 --chat-template chatml --offline`.split(" ");
  const server = spawn(join(prefix, "bin", "llama-server"), ["-m", weights, ...options], { stdio: "ignore" });
  const exited = once(server, "exit");
  async function stop() {
    server.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }

  const deadline = Date.now() + 60_000;
  while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error("llama-server did not start.");
    }
    await setTimeout(100);
  }
  return {
    stop,
    settings: { model: "tiny", modelProvider: "openai-compatible", modelUrl: `http://127.0.0.1:${port}/v1` },
  };
}
