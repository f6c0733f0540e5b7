import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import { say } from "../base/phrase.ts";
import { boxSchema, viewBox } from "../review/grounding/box.ts";
import { idempotencyKey, recall, recapRequestSchema, recapSchema, recapSearch } from "../review/reported/recap.ts";
import { callerSearchSchema, toolProposal } from "../review/reported/reported-search.ts";
import { previewPlan, propose } from "../review/search/gate.ts";
import { approvalSchema, proposalSchema, publishedApproval } from "../review/search/proposal.ts";
import { projectOperation } from "./operation.ts";

export const callerSearchOperations = {
  planSearch: projectOperation({
    description:
      "Preview a search and put it before the researcher: the project's plan, or with `database` and `query` one that you will run yourself. " +
      "Call it again to see whether it has been approved.",
    access: "anyone",
    effect: "write",
    input: callerSearchSchema.partial({ database: true, query: true }).shape,
    output: z.object({ proposal: proposalSchema, approval: approvalSchema.nullable(), box: boxSchema }),
    async run(project, { database, query, filters }) {
      if ((database === undefined) !== (query === undefined)) {
        throw new LumenError("invalid", "bad-input", say`A search of your own needs both \`database\` and \`query\`.`);
      }
      const proposal =
        database && query ? toolProposal(project, { database, query, filters }) : (await previewPlan(project)).proposal;
      await propose(project, proposal);
      return {
        proposal,
        approval: publishedApproval(project.state.approvals[proposal.hash]),
        box: await viewBox(project),
      };
    },
  }),

  searchRecap: projectOperation({
    description:
      "Report a search that you ran yourself. It gets a receipt marked as reported, and flagged if no approval covers it.",
    access: "anyone",
    effect: "search",
    input: recapRequestSchema.shape,
    output: recapSchema.extend({ box: boxSchema }),
    run: async (project, input) => ({ ...(await recapSearch(project, input)), box: await viewBox(project) }),
  }),

  recallSearch: projectOperation({
    description: "What became of the search with this key: its recap, the reason it was declined, or neither.",
    access: "anyone",
    effect: "write",
    input: { key: idempotencyKey },
    output: z.object({ recap: recapSchema.nullable(), declined: z.string().nullable() }),
    run: (project, { key }) => recall(project, key),
  }),
};
