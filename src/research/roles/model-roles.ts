import { z } from "zod";
import { type Prose, say } from "../../base/phrase.ts";
import type { Claim } from "../brief.ts";
import { citationSchema } from "../brief.ts";
import { unquotedNumber } from "../citations.ts";
import { presentPassage } from "../evidence/passages.ts";
import type { Logbook } from "../logbook.ts";
import { extractiveRoles } from "./extractive.ts";
import analystPrompt from "./prompts/analyst.md?raw";
import criticPrompt from "./prompts/critic.md?raw";
import writerPrompt from "./prompts/writer.md?raw";
import type { Analysis, Assignment, Desk, Roles } from "./roles.ts";

export type RoleName = "analyst" | "critic" | "writer";

// Flat, with every field required: the strict modes of some providers refuse unions and optional fields.
const analystReply = z.object({
  status: z.enum(["DRAFT_READY", "SEARCH_REQUIRED"]),
  gaps: z.array(z.string()),
  queries: z.array(z.string()),
  claims: z.array(
    z.object({
      text: z.string(),
      kind: z.enum(["finding", "conflict", "against-premise"]),
      citations: z.array(citationSchema),
    }),
  ),
});
const criticReply = z.object({
  verdict: z.enum(["ACCEPT", "REJECT"]),
  reason: z.string(),
  caveats: z.array(z.string()),
});
const writerReply = z.object({
  themes: z.array(
    z.object({ heading: z.string(), statements: z.array(z.object({ text: z.string(), from: z.array(z.number()) })) }),
  ),
});

const LONGEST_REMARK = 500;
const MOST_REMARKS = 10;

/** A model's free text, such as a gap or a caveat, which nothing can check. */
const remarks = (texts: readonly string[]): string[] =>
  texts
    .map((text) => text.trim().slice(0, LONGEST_REMARK))
    .filter(Boolean)
    .slice(0, MOST_REMARKS);

/** Models add "[id]" to their sentences, but citations are numbered only when a brief is rendered. */
const withoutMarkers = (text: string, ids: readonly string[]): string =>
  text
    .replace(/\s*\[([^[\]]+)\]/g, (marker, inside: string) =>
      inside.split(/, ?/).every((id) => ids.includes(id)) ? "" : marker,
    )
    .trim();

/** The analysis, or why the reply is none. */
function analysisOf(reply: z.infer<typeof analystReply>, { maySearch }: Assignment): Analysis | { failure: Prose } {
  const gaps = remarks(reply.gaps);
  if (reply.status === "SEARCH_REQUIRED") {
    const queries = remarks(reply.queries);
    if (!maySearch) return { failure: say`It asked for a search when it had to draft.` };
    return queries.length > 0
      ? { status: reply.status, gap: gaps.join(" ") || queries.join("; "), queries }
      : { failure: say`It gave no query.` };
  }
  const claims = reply.claims
    .map((claim) => ({
      ...claim,
      text: withoutMarkers(
        claim.text,
        claim.citations.map(({ id }) => id),
      ),
    }))
    .filter(({ text }) => text);
  return claims.length + gaps.length > 0
    ? { status: reply.status, claims, gaps }
    : { failure: say`Its draft was empty.` };
}

/** The writer cites claims, never records. A finding that it leaves out or garbles stays as the analyst put it. */
function arrange({ themes }: z.infer<typeof writerReply>, findings: readonly Claim[]): Claim[] {
  const used = new Set<Claim>();
  const written = themes.flatMap(({ heading, statements }) =>
    statements.flatMap(({ text: given, from }): Claim[] => {
      const parts = [...new Set(from)].map((number) => findings[number - 1]).filter((claim) => claim !== undefined);
      const citations = parts.flatMap((claim) => claim.citations);
      const text = withoutMarkers(given, from.map(String));
      if (!text || parts.length === 0 || parts.length < new Set(from).size || unquotedNumber(text, citations))
        return [];
      for (const claim of parts) used.add(claim);
      const [theme] = remarks(unquotedNumber(heading, citations) ? [] : [heading]);
      return [{ text, citations, kind: "finding", theme }];
    }),
  );
  return [...written, ...findings.filter((claim) => !used.has(claim))];
}

/** The roles as the configured model plays them. One that fails is played by its extractive twin, and `onFallback` told. */
export function modelRoles(logbook: Logbook, onFallback: (role: RoleName, reason: Prose) => void): Roles {
  const { settings } = logbook.project.context;
  const briefings = {
    analyst: { system: analystPrompt, seconds: settings.askAnalystTimeout },
    critic: { system: criticPrompt, seconds: settings.askCriticTimeout },
    writer: { system: writerPrompt, seconds: settings.askWriterTimeout },
  };

  async function consult<Reply>(role: RoleName, schema: z.ZodType<Reply>, desk: Desk, task: object) {
    const { system, seconds } = briefings[role];
    // As JSON, no abstract can close its quotation marks and pass for an instruction.
    const prompt = JSON.stringify({
      question: desk.question,
      focus: desk.focus || undefined,
      language: desk.wording.language,
      ...task,
    });
    const outcome = await logbook.consult(role, { system, prompt, schema, timeoutMs: Math.ceil(seconds * 1000) });
    if ("reply" in outcome) return outcome.reply;
    onFallback(role, outcome.failure);
    return undefined;
  }

  return {
    async analyse(desk, assignment) {
      const reply = await consult("analyst", analystReply, desk, {
        ...assignment,
        records: desk.passages.map(presentPassage),
      });
      const analysis = reply && analysisOf(reply, assignment);
      if (analysis && "status" in analysis) return analysis;
      if (analysis) onFallback("analyst", analysis.failure);
      return extractiveRoles.analyse(desk, assignment);
    },

    async review(desk, draft) {
      const reply = await consult("critic", criticReply, desk, { draft, records: desk.passages.map(presentPassage) });
      if (!reply) return extractiveRoles.review(desk, draft);
      if (reply.verdict === "ACCEPT") return { verdict: "ACCEPT", caveats: remarks(reply.caveats) };
      return { verdict: "REJECT", reason: remarks([reply.reason, ...reply.caveats]).join(" ") };
    },

    async write(desk, claims) {
      // Conflicts and findings against the premise never pass through the writer, so it cannot drop or soften them.
      const findings = claims.filter(({ kind }) => kind === "finding");
      const numbered = findings.map(({ text, citations }, index) => ({
        number: index + 1,
        text,
        quotes: citations.map(({ quote }) => quote),
      }));
      const reply = findings.length > 0 ? await consult("writer", writerReply, desk, { claims: numbered }) : undefined;
      if (!reply) return extractiveRoles.write(desk, claims);
      return [...arrange(reply, findings), ...claims.filter(({ kind }) => kind !== "finding")];
    },
  };
}
