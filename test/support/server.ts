import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { terminal } from "./cli.ts";

/** The events of a response, each as `{ id, type, ...data }`. */
export async function* eventsOf(response) {
  let rest = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const blocks = (rest + text).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const data = block.match(/^data: (.*)$/m)?.[1];
      if (data) yield { id: block.match(/^id: (.*)$/m)?.[1], ...JSON.parse(data) };
    }
  }
}

export async function allEventsOf(response) {
  const events = [];
  for await (const event of eventsOf(response)) events.push(event);
  return events;
}

/** The built `lumen serve` on a free loopback port. It stops when the test ends. */
export async function startServer(shell = terminal(), ...flags) {
  const child = shell.start("serve", "--port", "0", "--json", ...flags);
  child.stderr.pipe(process.stderr);
  const exited = once(child, "exit");
  const stop = (signal = "SIGTERM") => child.kill(signal) && exited;
  onTestFinished(() => stop());
  const [line] = await once(createInterface(child.stdout), "line");
  const { url, token, link } = JSON.parse(line);

  const client = (secret) => {
    const request = (path, { headers, ...init } = {}) =>
      fetch(url + path, { ...init, headers: { Authorization: `Bearer ${secret}`, ...headers } });
    const post = (path, input = {}, headers = {}) =>
      request(path, { method: "POST", body: JSON.stringify(input), headers });
    async function call(path, input) {
      const response = await post(path, input);
      return { status: response.status, body: await response.json() };
    }
    return { request, post, call, stream: (path, input) => post(path, input, { Accept: "text/event-stream" }) };
  };
  const researcher = client(token);
  async function clientWith(grant) {
    const { secret } = (await researcher.call("/api/create-token", grant)).body;
    return { ...client(secret), secret };
  }
  return { ...shell, ...researcher, url, token, link, stop, clientWith };
}
