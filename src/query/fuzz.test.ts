import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyFixes, lint } from "./lint/lint.ts";
import { readStrategy } from "./read.ts";
import { SYNTAX_IDS, SYNTAXES } from "./syntaxes/registry.ts";
import { translate } from "./translate.ts";
import { keyOf } from "./tree.ts";
import { writeStrategy } from "./write.ts";

const numRuns = Number(process.env.RUNS ?? 150) * 20;

const PIECES = [
  ...`( ) " ' [ ] { } “ ” * $ ? # / : . , - = ^ ~ + \\ // & 1 2 3 1. 2. #1 #2 S1 (12) AND OR NOT and or not adj adj3 NEAR/2 NEXT W/3 N2 PRE/0 exp limit to
    yr=2020 or/1-2 .ti. .mp. .pt. .yr. .ed. /dt [tiab] [mh] [dp] [ti:~2] [mp=x] :ti,ab /exp TS= PY= TITLE( PUBYEAR > 2020 MH TI title: mesh: year: platform: .. Filters:
    gout diet* constructor __proto__ 手机 é \u200b \u00ad \ud800`.split(/\s+/),
  ...Array(25).fill(" "),
  ...["\n", "\n", "\r\n", "\t", "\u00a0"],
];
const anyPieces = (maxLength) => fc.array(fc.constantFrom(...PIECES), { maxLength }).map((pieces) => pieces.join(""));
const anySyntax = fc.constantFrom(...SYNTAX_IDS);

/** Noise alone is nearly always refused, so half the texts are a good strategy with a little noise in it. */
const anyInput = fc.oneof(
  fc.tuple(anySyntax, fc.oneof(anyPieces(14), fc.string({ unit: "binary" }))),
  fc.tuple(anySyntax, fc.nat(80), fc.nat(3), anyPieces(3)).map(([syntax, at, cut, noise]) => {
    const { example } = SYNTAXES[syntax];
    return [syntax, example.slice(0, at) + noise + example.slice(at + cut)];
  }),
);

const shapeOf = ({ lines }) => lines.map(({ number, query, label }) => [number, keyOf(query), label]);

test("any text gets a translation or a located error, and every span lies within the text", async () => {
  await fc.assert(
    fc.property(anyInput, anySyntax, fc.boolean(), ([from, given], to, detect) => {
      const { text, diagnostics } = translate(given, { from: detect ? undefined : from, to });
      expect(diagnostics.some(({ severity, line }) => severity === "error" && line > 0)).toBe(text === null);
      expect(
        diagnostics.filter(({ span }) => span && !(span.from >= 0 && span.from <= span.to && span.to <= given.length)),
      ).toEqual([]);
      if (text !== null) expect(text).not.toMatch(/undefined|NaN|\[object/);
    }),
    { numRuns },
  );
});

test("whatever is read is stored in Lumen's syntax without loss", async () => {
  await fc.assert(
    fc.property(anyInput, ([syntax, given]) => {
      const { strategy } = readStrategy(given, { syntax });
      if (!strategy) return;
      const { text } = writeStrategy(strategy, "lumen");
      expect(shapeOf(readStrategy(text, { syntax: "lumen" }).strategy ?? { lines: [] }), text).toEqual(
        shapeOf(strategy),
      );
    }),
    { numRuns },
  );
});

test("lint's fixes never change the search", async () => {
  await fc.assert(
    fc.property(anyInput, ([syntax, given]) => {
      const { strategy } = lint(given, { syntax });
      if (!strategy) return;
      const { text } = applyFixes(given, syntax);
      const fixed = readStrategy(text, { syntax }).strategy;
      expect(
        fixed?.lines.map(({ query }) => keyOf(query)),
        text,
      ).toEqual(strategy.lines.map(({ query }) => keyOf(query)));
    }),
    { numRuns },
  );
});
