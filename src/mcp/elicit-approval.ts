import { acceptedContent, inputRequired, inputResponse, type ServerContext } from "@modelcontextprotocol/server";
import { z } from "zod";
import { LumenError } from "../base/errors.ts";
import type { OutputOf } from "../operations/catalogue.ts";
import type { Proposal } from "../operations/shapes.ts";
import { proposalText } from "../review/grounding/box-text.ts";
import type { Caller } from "./caller.ts";

const answerSchema = z.object({
  decision: z
    .enum(["approve", "short run", "decline"])
    .describe("A short run fetches only the first 20 hits of each source."),
  reason: z.string().optional().describe("Logged and reported. Needed to approve outside the advised range."),
});

/** The answer is filed under the hash of what was shown, so it cannot count for a plan that has changed since. */
const questionKey = ({ hash }: Proposal): string => `approve-${hash}`;

/**
 * Puts a waiting proposal to the person through the client, and records their answer.
 * Returns the question while it is still to be asked, and nothing once it has been answered or dismissed.
 */
export async function elicitApproval(
  asResearcher: Caller,
  { proposal, box }: OutputOf<"planSearch">,
  { mcpReq }: ServerContext,
) {
  const key = questionKey(proposal);
  if (inputResponse(mcpReq.inputResponses, key).kind === "missing") {
    const message = `The agent asks to search, for ${JSON.stringify(box.researchQuestion)}.\n\n${proposalText(proposal)}`;
    return inputRequired({
      inputRequests: { [key]: inputRequired.elicit({ message, requestedSchema: answerSchema }) },
    });
  }
  const answer = acceptedContent(mcpReq.inputResponses, key, answerSchema);
  if (!answer) return undefined;
  const request = { project: box.project, proposal: proposal.hash, reason: answer.reason };
  if (answer.decision !== "decline")
    await asResearcher("approve", { ...request, shortRun: answer.decision === "short run" });
  else {
    await asResearcher("decline", request);
    throw new LumenError(
      "forbidden",
      "declined",
      `The researcher declined this search${answer.reason ? `: ${answer.reason}` : "."}`,
      {
        next: "Change the plan, or ask the researcher what they want.",
      },
    );
  }
  return undefined;
}
