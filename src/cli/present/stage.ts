import { plural } from "../../base/wording.ts";
import type { OutputOf } from "../../operations/catalogue.ts";
import { blocks, bullets, clip, count, hanging, section, table, WIDTH } from "./layout.ts";

type Work = OutputOf<"workOnStage">["work"];

export function presentStageWork(work: Work): string {
  switch (work.stage) {
    case "scoping": {
      const sources = Object.keys(work.framings[0]?.counts ?? {});
      const rows = work.framings.map(({ label, counts }) => [
        ...sources.map((source) => count(counts[source] ?? null)),
        label,
      ]);
      return blocks(
        section("Other framings", table([...sources.map((source) => `${source}>`), "Framing"], rows)),
        section(
          "Forms that the strategy lacks",
          bullets(work.variants.map(({ term, variants }) => `${term}: ${variants.join(", ")}`)),
        ),
      );
    }
    case "retrieval":
      return section(
        "Where to search next",
        bullets(
          work.gaps.map(({ source, planned, reason }) => `${source}${planned ? "" : " (not in the plan)"}: ${reason}`),
        ),
      );
    case "synthesis": {
      const themes = work.themes.map(({ label, papers, thin, examples }) =>
        [
          `${label}: ${plural(papers, "paper")}${thin ? " (thin)" : ""}`,
          ...examples.slice(0, 2).map(({ title }) => `  ${clip(title ?? "(no title)", WIDTH - 2)}`),
        ].join("\n"),
      );
      const conflicts = (work.conflicts ?? []).map(
        ({ about, one, other }) => `${about}\n${one.id}: "${one.quote}"\n${other.id}: "${other.quote}"`,
      );
      return blocks(
        section(`Themes in ${work.basis}`, themes.join("\n")),
        section("Conflicting findings", blocks(bullets(conflicts), hanging("", work.conflictsNote))),
      );
    }
    case "validation": {
      const { found, missed } = work.knownPapers;
      const recall = `${found.length} of ${plural(found.length + missed.length, "known paper")} retrieved.`;
      return blocks(
        section("Known papers", hanging("", missed.length > 0 ? `${recall} Missed: ${missed.join(", ")}` : recall)),
        section("Bias", bullets(work.bias.map(({ message, remedy }) => `${message} ${remedy}`))),
        section("Left to do", bullets(work.steps.map(({ label }) => label))),
      );
    }
  }
}
