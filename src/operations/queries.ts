import { z } from "zod";
import { diagnosticSchema } from "../base/diagnostic.ts";
import { LumenError } from "../base/errors.ts";
import { type Prose, say } from "../base/phrase.ts";
import { proseSchema } from "../base/prose-schema.ts";
import { readText } from "../files/read-text.ts";
import { MAX_STRATEGY_CHARACTERS } from "../query/limits.ts";
import { findingSchema } from "../query/lint/checks.ts";
import { applyFixes, findingsOf, lint } from "../query/lint/lint.ts";
import { SYNTAX_IDS, SYNTAXES } from "../query/syntaxes/registry.ts";
import { translateStrategy } from "../query/translate.ts";
import { checkHeadings } from "../review/check-headings.ts";
import type { Context } from "../review/project/context.ts";
import { encoding, fileInput, fileSchema } from "./common.ts";
import { operation } from "./operation.ts";

const syntaxId = z.enum(SYNTAX_IDS);

const strategyFields = z.strictObject({
  text: z.string().optional().describe("A strategy as typed or pasted: one query, or lines that refer to each other."),
  file: fileSchema.optional().describe("In place of text."),
  encoding,
});

async function strategyText(
  context: Context,
  { text, file, encoding }: z.infer<typeof strategyFields>,
): Promise<string> {
  if (text !== undefined && file === undefined) return text;
  if (text === undefined && file !== undefined)
    return readText(fileInput(context, file), MAX_STRATEGY_CHARACTERS, encoding);
  throw new LumenError("invalid", "bad-input", say`Give the strategy either as text or as a file.`);
}

export const queryOperations = {
  listSyntaxes: operation({
    description: "List the search syntaxes that Lumen reads and writes, each with an example.",
    access: "anyone",
    effect: "read",
    input: z.strictObject({}),
    output: z.object({ syntaxes: z.array(z.object({ id: syntaxId, name: z.string(), example: z.string() })) }),
    run: async () => ({
      syntaxes: SYNTAX_IDS.map((id) => ({ id, name: SYNTAXES[id].name, example: SYNTAXES[id].example })),
    }),
  }),

  translate: operation({
    description:
      "Translate a search strategy into another database's syntax. Every change of meaning is a diagnostic with an effect: pass these on. The text is null if the strategy has errors. Needs no project.",
    access: "anyone",
    effect: "read",
    input: strategyFields.extend({
      from: syntaxId.optional().describe("Detected when left out."),
      to: syntaxId,
      flatten: z.boolean().default(false).describe("One line, with line references replaced."),
    }),
    output: z.object({
      text: z.string().nullable(),
      from: syntaxId,
      to: syntaxId,
      diagnostics: z.array(diagnosticSchema),
    }),
    run: async (context, input) => translateStrategy(await strategyText(context, input), input),
  }),

  lint: operation({
    description:
      "Check a search strategy for faults, by the six PRESS elements. It is a self-check, and no substitute for a librarian's review. Needs no project.",
    access: "anyone",
    effect: "read",
    input: strategyFields.extend({
      syntax: syntaxId.optional().describe("Detected when left out."),
      fix: z
        .boolean()
        .default(false)
        .describe("Make the certain fixes first. The findings are then those of the fixed text."),
      checkHeadings: z
        .boolean()
        .default(false)
        .describe("Look up each MeSH heading. This sends the headings to PubMed."),
    }),
    output: z.object({
      syntax: syntaxId,
      findings: z.array(findingSchema),
      fixed: z.object({ text: z.string(), count: z.number() }).nullable(),
      notChecked: z.array(proseSchema),
    }),
    async run(context, input) {
      const given = await strategyText(context, input);
      const first = lint(given, input);
      const { syntax } = first;
      const fixed = input.fix ? applyFixes(given, syntax) : null;
      const { strategy, findings } = fixed?.count ? lint(fixed.text, { syntax }) : first;
      const unknown = input.checkHeadings && strategy ? await checkHeadings(context, strategy) : undefined;
      const notChecked: Prose[] = [
        ...(strategy ? [] : [say`the words, headings and limits, until the errors are mended`]),
        say`whether the concepts fit the question and the known papers are found`,
        unknown
          ? say`which headings should be exploded`
          : say`whether the headings exist, and which should be exploded`,
      ];
      return {
        syntax,
        findings: findingsOf([...findings, ...(unknown ?? [])], fixed?.text ?? given),
        fixed,
        notChecked,
      };
    },
  }),
};
