import * as fc from "fast-check";
import { expect, test } from "vitest";
import { libraryContract } from "../../../test/support/library-contract.ts";
import { tokenize } from "../../text/tokenize.ts";
import { indexedText } from "./schema.ts";

libraryContract({ engine: "sqlite", rounds: Number(process.env.ROUNDS ?? 4) });

test("FTS5's ascii tokenizer finds Lumen's tokens in the text that is indexed, in any script", async () => {
  const asciiTokens = (text) =>
    (text.match(/[A-Za-z0-9\u0080-\uffff]+/g) ?? []).map((token) =>
      token.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    );
  const narrow = fc.integer({ min: 0, max: 0x2e7f }).map((code) => String.fromCodePoint(code));
  const unit = fc.oneof(fc.constantFrom(..." aZ9-\n"), narrow);
  const anyText = fc.oneof(fc.string({ unit, maxLength: 30, size: "max" }), fc.string({ unit: "binary" }));
  const holds = (title) => expect(asciiTokens(indexedText({ id: "a", title }, "title"))).toEqual(tokenize(title));
  await fc.assert(
    fc.property(anyText, (title) => void holds(title)),
    { numRuns: 3000 },
  );
});
