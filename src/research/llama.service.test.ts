import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { asking, PAPERS } from "../../test/support/asking.ts";
import { startLlama } from "../../test/support/llama.ts";
import { inEnglish } from "../base/phrase.ts";
import { openModel } from "../model/open-model.ts";

const llama = await startLlama();
afterAll(llama.stop);

const request = { system: "Choose.", schema: z.object({ colour: z.enum(["red", "teal"]) }), timeoutMs: 120_000 };

test("the server keeps to the schema and counts the tokens", async () => {
  const { ok, reply, transcript } = await openModel(llama.settings).generate({ ...request, prompt: "A colour?" });
  expect([ok, reply.colour]).toEqual([true, expect.stringMatching(/^(red|teal)$/)]);
  expect(Math.min(transcript.inputTokens, transcript.outputTokens)).toBeGreaterThan(0);
});

test("a prompt over the context is a failure with the server's reason", async () => {
  const outcome = await openModel(llama.settings).generate({ ...request, prompt: "long ".repeat(10_000) });
  expect(inEnglish(outcome)).toMatchObject({ ok: false, reason: expect.stringContaining("context") });
});

test("the worst of models puts nothing unchecked among the claims, and the server takes every schema", async () => {
  const { ask } = await asking({ settings: llama.settings });
  for (const question of ["Does cherry juice reduce gout attacks?", "Cherry juice"]) {
    const brief = await ask({ question });
    expect(brief.model).toBe("tiny");
    expect(JSON.stringify(brief.warnings)).not.toContain("could not be used");
    expect(brief.receipts.length).toBeLessThanOrEqual(brief.budget.maxSearches + 1);
    for (const { text, citations } of brief.claims) {
      const { title, abstract } = PAPERS.find(({ id }) => id === citations[0].id);
      expect(`${title} ${abstract}`).toContain(text);
    }
  }
});
