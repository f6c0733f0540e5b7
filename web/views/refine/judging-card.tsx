import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useCallback, useState } from "react";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { call } from "../../api/client.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Select } from "../../ui/field.tsx";
import { isLetterKey } from "../../ui/keys.ts";
import { byline } from "../../ui/publication.tsx";
import { Empty, ErrorNote, Loading } from "../../ui/states.tsx";
import { Warnings } from "../../ui/status.tsx";
import { Highlight } from "../../ui/text.tsx";
import { aboutShare } from "./edit-effect.tsx";
import type { Refining } from "./refining.ts";

type Draw = OutputOf<"nextToJudge">;
type Queued = Draw["papers"][number] & { relevant?: boolean | null };
const CHOICES = [
  { key: "Y", name: r.relevant, relevant: true },
  { key: "N", name: r.notRelevant, relevant: false },
  { key: "U", name: r.unsure, relevant: null },
];

const PaperToJudge = ({ paper: { record, matchedTerms } }: { paper: Queued }) => (
  <>
    <h3 aria-live="polite">
      <Highlight text={record.title ?? t.untitled} terms={matchedTerms} />
    </h3>
    <p className="hint">{byline(record)}</p>
    <p>{record.abstract ? <Highlight text={record.abstract} terms={matchedTerms} /> : r.noAbstract}</p>
  </>
);

export function JudgingCard({ refining }: { refining: Refining }) {
  const { project, test, testing } = refining;
  const [order, setOrder] = useStored<Draw["order"]>(`project:${project}:judging-order`, "useful");
  const [queue, setQueue] = useState<Queued[]>([]);
  const [place, setPlace] = useState(0);
  const paper = queue[place];

  const draw = useMutation({
    mutationFn: (wanted: Draw["order"]) => call("nextToJudge", { project, order: wanted }),
    onSuccess: ({ papers }) =>
      setQueue((before) => [...before.filter(({ relevant }) => relevant !== undefined), ...papers]),
  });
  // The next paper comes only when the judgement is stored, so a dropped connection loses none.
  const judge = useMutation({
    mutationFn: (judgement: { key: string; relevant: boolean | null }) =>
      call("judge", { project, judgements: [judgement] }),
    onSuccess(_, { key, relevant }) {
      setQueue(queue.map((each) => (each.key === key ? { ...each, relevant } : each)));
      setPlace(place + 1);
      if (place + 1 === queue.length) draw.mutate(order);
    },
  });
  const isBusy = judge.isPending || draw.isPending;
  const decide = (relevant: boolean | null) => paper && !isBusy && judge.mutate({ key: paper.key, relevant });
  const back = () => !isBusy && setPlace(Math.max(0, place - 1));
  const takeFocus = useCallback((element: HTMLElement | null) => {
    element?.focus({ preventScroll: true });
    element?.closest(".card")?.scrollIntoView({ block: "nearest" });
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const choice = CHOICES.find(({ key }) => isLetterKey(event, key));
    if (choice) decide(choice.relevant);
    else if (event.key === "ArrowLeft" && !event.altKey && !event.metaKey) back();
  }
  function changeOrder(value: string) {
    const wanted = value === "random" ? value : "useful";
    setOrder(wanted);
    if (!draw.isIdle) draw.mutate(wanted);
  }

  const counts = judge.data ?? draw.data?.pool ?? test?.pool;
  const precision = draw.data?.precisionEstimate ?? test?.precisionEstimate;
  const hasNewJudgements = judge.isSuccess && judge.submittedAt > Date.parse(test?.timestamp ?? "1970");
  return (
    <Card
      title={r.sample}
      id="judging"
      actions={
        <Select
          label={r.order}
          hideLabel
          value={order}
          onChange={changeOrder}
          options={{ useful: r.useful, random: r.random }}
        />
      }
    >
      {draw.isIdle ? (
        <div className="row">
          <p className="hint grow">{r.sampleHelp}</p>
          <Button onClick={() => draw.mutate(order)}>{r.startJudging}</Button>
        </div>
      ) : (
        <fieldset className="stack" aria-label={r.sample} aria-busy={isBusy} onKeyDown={onKeyDown}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the judging keys */}
          <div className="to-judge stack tight" tabIndex={0} ref={takeFocus}>
            {draw.isPending ? (
              <Loading />
            ) : paper ? (
              <PaperToJudge paper={paper} />
            ) : (
              draw.isSuccess && <Empty title={r.allJudged} />
            )}
          </div>
          <div className="row">
            {CHOICES.map(({ key, name, relevant }) => (
              <Button
                key={key}
                aria-keyshortcuts={key}
                aria-pressed={paper !== undefined && paper.relevant === relevant}
                onClick={() => decide(relevant)}
              >
                <kbd>{key}</kbd>
                {name}
              </Button>
            ))}
            <Button kind="quiet" aria-keyshortcuts="ArrowLeft" onClick={back}>
              <kbd>←</kbd>
              {r.back}
            </Button>
          </div>
        </fieldset>
      )}
      <ErrorNote error={draw.error} retry={() => draw.mutate(order)} />
      <ErrorNote error={judge.error} />
      <Warnings warnings={draw.data?.warnings ?? []} />
      {counts && (counts.judged > 0 || draw.data) && (
        <div className="row">
          <p className="hint grow">
            {[
              r.judged(counts.judged, counts.judgedRelevant),
              precision && r.precision(aboutShare(precision), precision.n),
              draw.data?.pool.description,
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
          {hasNewJudgements && (
            <Button small busy={testing.running} onClick={refining.saveAndTest}>
              {r.useJudgements}
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}
