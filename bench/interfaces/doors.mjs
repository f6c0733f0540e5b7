// Each interface says which features it `offers`, `takes` one and times it, and on `close` gives its peak memory.
import { execFile } from "node:child_process";
import { createWriteStream, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { peakMegabytes } from "../measure.mjs";
import { lumenProcess, startServer, usageOf } from "../processes.mjs";

const BY_CPU = process.env.CLOCK === "cpu";
const cpuNow = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

async function timed(work, now = () => performance.now()) {
  const start = now();
  const output = await work();
  return { output, milliseconds: now() - start };
}

/** The input with each `{ path }` in the form that the interface takes a file in. */
const withFiles = (input, fileOf) =>
  JSON.parse(JSON.stringify(input), (_, value) => (value?.path ? fileOf(value.path) : value));

async function library(folder) {
  const lumen = (await import("../../dist/index.js")).openLumen({ home: join(folder, "home") });
  async function call({ call: [name, input], out }) {
    const output = await lumen.call(name, withFiles(input, String));
    return out ? pipeline(output.chunks, createWriteStream(out)) : output;
  }
  return {
    offers: () => true,
    take: (feature) => timed(() => call(feature), BY_CPU ? cpuNow : undefined),
    close: () => lumen.close().then(peakMegabytes),
  };
}

function terminal(folder) {
  let peak = 0;
  return {
    offers: () => true,
    async take(feature) {
      const { command, args, env } = lumenProcess(folder, [...feature.command, "--json"]);
      const { output, milliseconds } = await timed(() =>
        promisify(execFile)(command, args, { env, maxBuffer: 2 ** 30 }),
      );
      const { megabytes, cpu } = usageOf(folder);
      peak = Math.max(peak, megabytes);
      return { output: JSON.parse(output.stdout), milliseconds: BY_CPU ? cpu : milliseconds, megabytes };
    },
    close: () => peak,
  };
}

async function http(folder) {
  const { url, token, stop } = await startServer(folder);
  const upload = (path) => ({ name: basename(path), base64: readFileSync(path, "base64") });
  return {
    offers: () => true,
    take({ call: [name, input], out }) {
      const request = {
        method: "POST",
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify(withFiles(input, upload)),
      };
      return timed(async () => {
        const response = await fetch(`${url}/api/${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, request);
        if (!response.ok) throw new Error(await response.text());
        return out ? pipeline(response.body, createWriteStream(out)) : response.json();
      });
    },
    close: stop,
  };
}

async function mcp(folder) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(new StdioClientTransport(lumenProcess(folder, ["mcp"])));
  await client.listTools();
  // At its first call the client compiles the tools' schemas, which is none of Lumen's time.
  await client.callTool({ name: "get_status", arguments: {} });
  return {
    offers: ({ tool }) => tool !== undefined,
    take: ({ tool, call: [, input] }) =>
      timed(async () => {
        const reply = await client.callTool({ name: tool, arguments: input }, { timeout: 600_000 });
        if (reply.isError) throw new Error(reply.content[0].text);
        return reply.structuredContent;
      }),
    close: () => client.close().then(() => usageOf(folder).megabytes),
  };
}

const browser = async (folder, inputs) => (await import("./browser.mjs")).browser(folder, inputs);

export const DOORS = { library, terminal, http, mcp, browser };
