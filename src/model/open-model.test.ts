import { describe, expect, test } from "vitest";
import { z } from "zod";
import { misbehave, startModelStandIn } from "../../test/support/model-stand-in.ts";
import { inEnglish } from "../base/phrase.ts";
import { openModel } from "./open-model.ts";

const KEY = "sk-test-0123456789";
const request = {
  system: "Be brief.",
  prompt: "Name a colour.",
  schema: z.object({ colour: z.string() }),
  timeoutMs: 20_000,
};

test("there is no model unless one is named", () => {
  expect(openModel({ modelProvider: "anthropic", modelKey: KEY })).toBeUndefined();
});

test("a model with no address sends nothing and says what to set", async () => {
  const outcome = await openModel({ model: "any", modelProvider: "openai-compatible" }).generate(request);
  expect(inEnglish(outcome)).toMatchObject({ ok: false, reason: expect.stringContaining("modelUrl") });
});

describe.each(["openai-compatible", "anthropic"])("%s", (modelProvider) => {
  async function modelWith(script) {
    const standIn = await startModelStandIn(script);
    return { standIn, model: openModel({ ...standIn.settings, modelProvider, modelKey: KEY }) };
  }

  test("a reply comes with its transcript, and the key travels only in a header", async () => {
    const { standIn, model } = await modelWith([{ colour: "teal" }]);
    const outcome = await model.generate(request);
    expect(outcome).toMatchObject({
      ok: true,
      reply: { colour: "teal" },
      transcript: {
        model: "stand-in",
        prompt: request.prompt,
        reply: '{"colour":"teal"}',
        inputTokens: 11,
        outputTokens: 7,
      },
    });
    expect(standIn.requests).toMatchObject([{ system: request.system, prompt: request.prompt }]);
    expect(JSON.stringify(standIn.requests[0].headers)).toContain(KEY);
    expect(JSON.stringify([outcome, standIn.requests[0].body])).not.toContain(KEY);
  });

  test.each([
    ["prose", misbehave.text("Teal, I think."), "not in the form"],
    ["the wrong fields", { color: "teal" }, "not in the form"],
    ["a truncated reply", misbehave.text('{"colour":"te', "length"), "cut short"],
    ["a refusal", misbehave.text("No.", "content_filter"), "refused"],
    ["a refused key", misbehave.status(401, `Incorrect key ${KEY}`), "Incorrect key [key]"],
  ])("%s is an outcome with a reason", async (_, reply, reason) => {
    const outcome = await (await modelWith([reply])).model.generate(request);
    expect(inEnglish(outcome)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
    expect(JSON.stringify(outcome)).not.toContain(KEY);
  });

  test("a redirect is not followed", async () => {
    const elsewhere = await startModelStandIn([{ colour: "teal" }]);
    const { model } = await modelWith(() => misbehave.status(307, "Moved", { location: elsewhere.url }));
    expect(await model.generate({ ...request, timeoutMs: 500 })).toMatchObject({ ok: false });
    expect(elsewhere.requests).toEqual([]);
  });

  test("a timeout is an outcome, and cancelling throws", async () => {
    const { model } = await modelWith(misbehave.hang);
    expect(inEnglish(await model.generate({ ...request, timeoutMs: 50 }))).toMatchObject({
      ok: false,
      reason: "The model gave no reply within 0.05 s.",
    });
    await expect(model.generate({ ...request, signal: AbortSignal.timeout(20) })).rejects.toThrow();
  });
});
