import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const RAW = Symbol("raw");

/** Replies other than a JSON object. */
export const misbehave = {
  text: (text, finish = "stop") => ({ [RAW]: { text, finish } }),
  status: (status, message = "Scripted failure", headers = {}) => ({ [RAW]: { status, message, headers } }),
  hang: () => ({ [RAW]: { hang: true } }),
};

const textOf = (content) => (typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join(""));

const openAiReply = (text, finish) => ({
  id: "reply",
  choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: finish }],
  usage: { prompt_tokens: 11, completion_tokens: 7 },
});

const anthropicReply = (text, finish, tool) => ({
  type: "message",
  id: "reply",
  content: [tool ? { type: "tool_use", id: "call", name: tool.name, input: JSON.parse(text) } : { type: "text", text }],
  stop_reason: { stop: tool ? "tool_use" : "end_turn", length: "max_tokens", content_filter: "refusal" }[finish],
  usage: { input_tokens: 11, output_tokens: 7 },
});

/**
 * A scripted model on loopback that speaks the OpenAI and Anthropic protocols, and stops when the test ends.
 * `script` is a list of replies, used in order, or a function of each request, `{ system, prompt, body, headers }`.
 */
export async function startModelStandIn(script) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const body = await json(incoming);
    const said = (role) => textOf(body.messages.find((message) => message.role === role)?.content);
    const system = said("system") || textOf(body.system);
    const request = { system, prompt: said("user"), body, headers: incoming.headers };
    requests.push(request);
    const scripted = Array.isArray(script) ? script[requests.length - 1] : await script(request);
    const reply = scripted ?? misbehave.status(400, "The script has no more replies");
    const { text, finish, status, message, headers, hang } = reply[RAW] ?? {
      text: JSON.stringify(reply),
      finish: "stop",
    };
    if (hang) return;
    outgoing.writeHead(status ?? 200, { "content-type": "application/json", ...headers });
    if (status) return outgoing.end(JSON.stringify({ type: "error", error: { type: "error", message } }));
    const isAnthropic = incoming.url.endsWith("/messages");
    const tool = reply[RAW] ? undefined : body.tools?.[0];
    outgoing.end(JSON.stringify(isAnthropic ? anthropicReply(text, finish, tool) : openAiReply(text, finish)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    url,
    requests,
    settings: { model: "stand-in", modelProvider: "openai-compatible", modelUrl: url },
    env: { LUMEN_MODEL: "stand-in", LUMEN_MODEL_URL: url },
  };
}
