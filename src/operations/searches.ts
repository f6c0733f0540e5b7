import { z } from "zod";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { allReceipts } from "../review/papers/provenance.ts";
import { idempotencyKey } from "../review/reported/recap.ts";
import { dueCitations, runCitations } from "../review/search/citations.ts";
import { approve, decline, previewPlan, SHORT_HASH } from "../review/search/gate.ts";
import { approvalSchema, modeSchema, proposalSchema } from "../review/search/proposal.ts";
import { purposeSchema, receiptSchema } from "../review/search/receipt.ts";
import { runPlan } from "../review/search/run.ts";
import { withdrawSearch } from "../review/search/withdraw.ts";
import { pageFields, pageOf, pageSchema, reason } from "./common.ts";
import { projectOperation } from "./operation.ts";

const proposalHash = z
  .string()
  .min(SHORT_HASH)
  .optional()
  .describe("The hash of the proposal that you were shown, or its start.");

export const runResultSchema = z.object({
  mode: modeSchema,
  resumed: z.boolean(),
  complete: z.boolean(),
  receipts: z.array(receiptSchema),
  box: boxSchema,
});

export const searchOperations = {
  previewPlan: projectOperation({
    description: "What running the plan would send to each source, and its cost. It sends and records nothing.",
    access: "anyone",
    effect: "read",
    input: {},
    output: proposalSchema,
    run: async (project) => (await previewPlan(project)).proposal,
  }),

  approve: projectOperation({
    description:
      "Approve one run of the exact plan, or of another waiting proposal. Outside the advised range it needs a reason.",
    access: "researcher",
    effect: "write",
    input: {
      proposal: proposalHash,
      reason,
      shortRun: z.boolean().optional().describe("Fetch only the first 20 hits of each source."),
      standing: z.boolean().optional().describe("Let the approval last, for updates, until the plan changes."),
    },
    output: z.object({ approval: approvalSchema, proposal: proposalSchema, box: boxSchema }),
    run: async (project, input) => ({ ...(await approve(project, input)), box: await viewBox(project) }),
  }),

  decline: projectOperation({
    description: "Turn down what is waiting, or withdraw an approval. With no proposal named, all of them.",
    access: "researcher",
    effect: "write",
    input: { proposal: proposalHash, reason, key: idempotencyKey.optional() },
    output: boxSchema,
    async run(project, input) {
      await decline(project, input);
      return viewBox(project);
    },
  }),

  run: projectOperation({
    description:
      "Retrieve every hit of the approved plan or citation search, or resume a run that stopped. Without approval it fails and waits.",
    access: "anyone",
    effect: "search",
    resumable: true,
    input: { skipTest: z.boolean().optional().describe("Waive the test, not the approval. It is logged.") },
    output: runResultSchema,
    async run(project, input) {
      const citations = dueCitations(project.state);
      const result = await (citations ? runCitations(project, citations) : runPlan(project, input));
      return { ...result, box: await viewBox(project) };
    },
  }),

  withdrawSearch: projectOperation({
    description:
      "Take back an import or a search, such as one of an abandoned strategy. Records that another search also found stay.",
    access: "researcher",
    effect: "write",
    input: { receipt: z.string().describe("The id of its receipt."), reason },
    output: z.object({ receipt: receiptSchema }),
    run: async (project, input) => ({ receipt: await withdrawSearch(project, input.receipt, input.reason ?? "") }),
  }),

  listReceipts: projectOperation({
    description: "The receipt of every search, tests and failures included, newest first.",
    access: "anyone",
    effect: "read",
    input: { id: z.string().optional(), purposes: z.array(purposeSchema).optional(), ...pageFields },
    output: pageSchema(receiptSchema),
    async run(project, input) {
      const receipts = [...(await allReceipts(project)).values()].map(({ receipt }) => receipt).reverse();
      const wanted = receipts.filter(
        ({ id, purpose }) => (input.id ?? id) === id && (input.purposes?.includes(purpose) ?? true),
      );
      return pageOf(wanted, input);
    },
  }),
};
