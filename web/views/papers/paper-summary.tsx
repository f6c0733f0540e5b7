import { memo } from "react";
import type { Paper } from "../../../src/operations/shapes.ts";
import { t } from "../../messages/common.ts";
import { confidenceNames } from "../../messages/papers.ts";
import { byline, Marks } from "../../ui/publication.tsx";
import { Badge, type Tone } from "../../ui/status.tsx";
import { Highlight } from "../../ui/text.tsx";

const TONES: Partial<Record<keyof typeof confidenceNames, Tone>> = {
  known: "good",
  relevant: "good",
  likely: "good",
  possible: "info",
};

/** The researcher's own word on a paper, else Lumen's guess. */
export function Confidence({ paper: { judgement, confidence } }: { paper: Paper }) {
  const level = judgement ?? confidence;
  return (
    <Badge tone={TONES[level]} icon={judgement === "known" || judgement === "relevant" ? "check" : undefined}>
      {confidenceNames[level]}
    </Badge>
  );
}

/** The reason of a judged paper opens by saying so, as its badge does. */
export const reasonOf = ({ judgement, reason }: Paper): string =>
  judgement ? reason.replace(/^[^.。]*[.。] ?/, "") : reason;

export const PaperSummary = memo(({ paper }: { paper: Paper }) => (
  <div className="grow">
    <div className="paper-title">
      <Highlight text={paper.record.title ?? t.untitled} terms={paper.matchedTerms} />
    </div>
    <div className="hint one-line">{byline(paper.record)}</div>
    <div className="paper-marks">
      <Marks {...paper} />
      <Confidence paper={paper} />
      <span className="hint one-line">{reasonOf(paper)}</span>
    </div>
  </div>
));
