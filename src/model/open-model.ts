import type { LanguageModel, LanguageModelUsage } from "ai";
import { LumenError, messageOf, proseOf } from "../base/errors.ts";
import { byDoor, type Prose, say } from "../base/phrase.ts";
import type { Settings } from "../settings/settings.ts";
import type { Model, ModelOutcome, ModelRequest, Transcript } from "./model.ts";

type ModelSettings = Pick<Settings, "model" | "modelProvider" | "modelUrl" | "modelKey">;

const ANTHROPIC_URL = "https://api.anthropic.com/v1";
const MOST_OUTPUT_TOKENS = 4096;
const MOST_REPLY_MEGABYTES = 4;
const LONGEST_REASON = 300;

/** The configured model, or undefined when none is. Nothing is loaded or sent before the first call. */
export function openModel(settings: ModelSettings): Model | undefined {
  const name = settings.model;
  return name ? { name, generate: (request) => generate(name, settings, request) } : undefined;
}

const fetchHere: typeof fetch = async (input, init) => {
  // Following a redirect would hand the text and the key to a host that nobody configured.
  const response = await fetch(input, { ...init, redirect: "error" });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_REPLY_MEGABYTES * 2 ** 20) throw new Error(`its reply is over ${MOST_REPLY_MEGABYTES} MB.`);
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
};

async function connect(name: string, { modelProvider, modelUrl, modelKey }: ModelSettings): Promise<LanguageModel> {
  if (modelProvider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Both are given outright, or the SDK would take them from another program's environment variables.
    return createAnthropic({ baseURL: modelUrl ?? ANTHROPIC_URL, apiKey: modelKey ?? "", fetch: fetchHere })(name);
  }
  if (!modelUrl) {
    const message = byDoor({
      terminal: "it has no address. Set modelUrl, such as http://localhost:11434/v1.",
      screen: say`it has no address. See Settings, Model.`,
    });
    throw new LumenError("invalid", "no-model-address", message);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    name: "lumen",
    baseURL: modelUrl,
    apiKey: modelKey,
    supportsStructuredOutputs: true,
    fetch: fetchHere,
  })(name);
}

async function generate<Reply>(
  name: string,
  settings: ModelSettings,
  { system, prompt, schema, temperature, timeoutMs, signal }: ModelRequest<Reply>,
): Promise<ModelOutcome<Reply>> {
  const { generateText, NoObjectGeneratedError, Output } = await import("ai");
  // The SDK announces its warnings on stdout, which belongs to the JSON document or the MCP stream.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const started = performance.now();
  const timeout = AbortSignal.timeout(timeoutMs);
  const withoutSecrets = (text: string) =>
    (settings.modelKey ? text.replaceAll(settings.modelKey, "[key]") : text).replace(/\/\/[^\s/@]+@/g, "//");
  let received: { text?: string; usage?: LanguageModelUsage; finishReason?: string } = {};
  const transcript = (): Transcript => ({
    model: name,
    system,
    prompt,
    reply: received.text === undefined ? null : withoutSecrets(received.text),
    inputTokens: received.usage?.inputTokens ?? null,
    outputTokens: received.usage?.outputTokens ?? null,
    durationMs: Math.round(performance.now() - started),
  });

  try {
    const result = await generateText({
      model: await connect(name, settings),
      instructions: system,
      prompt,
      temperature,
      maxOutputTokens: MOST_OUTPUT_TOKENS,
      maxRetries: 1,
      output: Output.object({ schema }),
      abortSignal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    received = result;
    return { ok: true, reply: result.output, transcript: transcript() };
  } catch (error) {
    signal?.throwIfAborted();
    if (NoObjectGeneratedError.isInstance(error)) received = error;
    const detail =
      error instanceof LumenError ? proseOf(error) : withoutSecrets(messageOf(error)).slice(0, LONGEST_REASON);
    const reason = timeout.aborted
      ? say`The model gave no reply within ${timeoutMs / 1000} s.`
      : explain(received.finishReason, detail);
    return { ok: false, reason, transcript: transcript() };
  }
}

function explain(finishReason: string | undefined, detail: Prose): Prose {
  if (finishReason === undefined) return say`The model could not be used: ${detail}`;
  if (finishReason === "length") return say`The model's reply was cut short.`;
  if (finishReason === "content-filter") return say`The model refused to answer.`;
  return say`The model's reply was not in the form asked for.`;
}
