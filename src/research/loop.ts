import { type Prose, say } from "../base/phrase.ts";
import { plural } from "../base/wording.ts";
import type { Context } from "../review/project/context.ts";
import type { Claim, Warning, Withheld } from "./brief.ts";
import { checkClaims } from "./citations.ts";
import { announce } from "./events.ts";
import type { Inquiry } from "./inquiry.ts";
import { draftDigest } from "./roles/digest.ts";
import type { Assignment, Desk, Draft, GapSearch, Review, Roles } from "./roles/roles.ts";

interface CheckedDraft extends Draft {
  withheld: Withheld[];
}

export interface Conclusion extends CheckedDraft {
  desk: Desk;
  caveats: string[];
  warnings: Warning[];
  iterations: number;
  gapSearches: number;
}

const isDissent = ({ kind }: Claim): boolean => kind === "conflict" || kind === "against-premise";

/** The dissent of the other drafts that this one dropped, leaving out what it restates from the same works. */
function droppedDissent(chosen: Draft, drafts: readonly Draft[]): Claim[] {
  const kept = chosen.claims.filter(isDissent);
  const dropped: Claim[] = [];
  for (const claim of drafts.toReversed().flatMap(({ claims }) => claims.filter(isDissent))) {
    const cited = new Set([...kept, ...dropped].flatMap(({ citations }) => citations.map(({ id }) => id)));
    if (claim.citations.some(({ id }) => !cited.has(id))) dropped.push(claim);
  }
  return dropped;
}

/** Search, then Analyst → Critic until a draft is accepted or the iterations are spent, then the Writer. */
export class Loop {
  readonly #context: Context;
  readonly #inquiry: Inquiry;
  readonly #roles: Roles;
  readonly #gapSearches: GapSearch[] = [];
  readonly #drafts: CheckedDraft[] = [];

  constructor(context: Context, inquiry: Inquiry, roles: Roles) {
    this.#context = context;
    this.#inquiry = inquiry;
    this.#roles = roles;
  }

  async run(): Promise<Conclusion> {
    const { budget, evidence, searcher } = this.#inquiry;
    let desk = await this.#inquiry.begin();
    const works = evidence.items.length;
    announce(this.#context, `Found ${plural(works, "work")}.`, { stage: "search_finished", works });
    if (searcher.receipts.every(({ status }) => status === "failed")) return this.#conclude(desk, 0, undefined, []);

    let rejected: Assignment["rejected"];
    for (let iteration = 1; iteration <= budget.maxIterations; iteration++) {
      const gapSearches = [...this.#gapSearches];
      const maySearch =
        iteration < budget.maxIterations &&
        gapSearches.length < budget.maxGapSearches &&
        gapSearches.every(({ outcome }) => outcome === "found");
      this.#progress(say`Analyst, iteration ${iteration} of ${budget.maxIterations}`);
      const analysis = await this.#roles.analyse(desk, { iteration, maySearch, gapSearches, rejected });
      if (analysis.status === "SEARCH_REQUIRED") {
        if (maySearch && (await this.#searchGap(analysis.gap, analysis.queries, iteration)))
          desk = await this.#inquiry.desk();
        continue;
      }
      const draft = this.#check(analysis);
      this.#drafts.push(draft);
      const review = await this.#review(desk, draft, iteration);
      if (review.verdict === "ACCEPT") return this.#conclude(desk, iteration, draft, review.caveats);
      rejected = { draft: { claims: analysis.claims, gaps: analysis.gaps }, reason: review.reason };
    }
    return this.#concludeAtLimit(desk, rejected?.reason ?? "");
  }

  #progress(message: Prose): void {
    this.#context.signal?.throwIfAborted();
    this.#context.notify({ type: "progress", message });
  }

  #check({ claims, gaps }: Draft): CheckedDraft {
    return { gaps, ...checkClaims(claims, (id) => this.#inquiry.evidence.get(id)?.record) };
  }

  /** True when it found something new. */
  async #searchGap(gap: string, proposed: readonly string[], iteration: number): Promise<boolean> {
    const queries = this.#inquiry.unsearched(proposed);
    const message = `${gap} Searching again: ${queries.join(" | ")}`;
    if (queries.length > 0)
      announce(this.#context, message, { stage: "gap_search_started", reason: gap, queries, iteration });
    const { added, outcome } = await this.#inquiry.fillGap(queries);
    this.#gapSearches.push({ gap, queries, outcome });
    announce(this.#context, `Found ${plural(added, "new work")}.`, {
      stage: "gap_search_finished",
      works: added,
      iteration,
    });
    return added > 0;
  }

  async #review(desk: Desk, { claims, gaps, withheld }: CheckedDraft, iteration: number): Promise<Review> {
    const counts = { claims: claims.length, withheld: withheld.length };
    const drafted = `Drafted ${plural(counts.claims, "claim")} that passed the citation check; ${counts.withheld} did not.`;
    announce(this.#context, drafted, { stage: "draft_ready", ...counts, iteration });
    let review: Review = { verdict: "ACCEPT", caveats: [] };
    if (claims.length > 0) {
      this.#progress(say`Critic`);
      review = await this.#roles.review(desk, { claims, gaps });
    } else if (withheld.length > 0) {
      review = { verdict: "REJECT", reason: desk.wording.withheld(withheld) };
    }
    const reason = review.verdict === "REJECT" ? review.reason : "";
    const message = `Critic: ${review.verdict}. ${reason}`.trim();
    announce(this.#context, message, { stage: "draft_reviewed", verdict: review.verdict, reason, iteration });
    return review;
  }

  /** The best draft has the most claims that passed the check, less those that failed; the later one wins a tie. */
  async #concludeAtLimit(desk: Desk, reason: string): Promise<Conclusion> {
    const { maxIterations } = this.#inquiry.budget;
    const worth = ({ claims, withheld }: CheckedDraft) => claims.length - withheld.length;
    const [best] = this.#drafts
      .filter(({ claims }) => claims.length > 0)
      .reverse()
      .sort((a, b) => worth(b) - worth(a));
    const draft = best ?? { ...this.#check(draftDigest(desk)), withheld: this.#drafts.at(-1)?.withheld ?? [] };
    const warnings: Warning[] = [
      { code: "iteration-limit", message: desk.wording.iterationLimit(maxIterations, reason) },
    ];
    if (!best) warnings.push({ code: "model-fallback", message: desk.wording.noDraftHeld });
    return { ...(await this.#conclude(desk, maxIterations, draft, [])), warnings };
  }

  async #conclude(
    desk: Desk,
    iterations: number,
    draft: CheckedDraft | undefined,
    caveats: string[],
  ): Promise<Conclusion> {
    const claims = draft ? [...draft.claims, ...droppedDissent(draft, this.#drafts)] : [];
    if (claims.length > 0) this.#progress(say`Writer`);
    const written = this.#check({ claims: claims.length > 0 ? await this.#roles.write(desk, claims) : [], gaps: [] });
    const open = this.#gapSearches.flatMap(({ gap, outcome }) =>
      outcome === "found" ? [] : [desk.wording.openGap[outcome](gap)],
    );
    return {
      desk,
      claims: written.claims,
      withheld: [...(draft?.withheld ?? []), ...written.withheld],
      gaps: [...open, ...(draft?.gaps ?? []).filter((gap) => !open.some((each) => each.includes(gap)))],
      caveats,
      warnings: [],
      iterations,
      gapSearches: this.#gapSearches.length,
    };
  }
}
