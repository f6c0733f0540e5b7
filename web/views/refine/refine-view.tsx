import "./refine.css";
import type { OutputOf } from "../../../src/operations/catalogue.ts";
import { useBox } from "../../api/live-box.ts";
import { useOperation } from "../../api/queries.ts";
import { t } from "../../messages/common.ts";
import { g } from "../../messages/grounding.ts";
import { r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/card.tsx";
import { ErrorNote, JobProgress, Loaded } from "../../ui/states.tsx";
import { Note } from "../../ui/status.tsx";
import { IterationsCard } from "./iterations-card.tsx";
import { JudgingCard } from "./judging-card.tsx";
import { KnownCard } from "./known-card.tsx";
import { PlatformCard } from "./platform-card.tsx";
import { useRefining } from "./refining.ts";
import { RemedyCard } from "./remedy-card.tsx";
import { SectionLinks } from "./section-links.tsx";
import { SourceCard } from "./source-card.tsx";
import { StrategyCard } from "./strategy-card.tsx";
import { Suggestions } from "./suggestions.tsx";
import { missedKnown } from "./test-findings.tsx";
import { VerdictCard } from "./verdict-card.tsx";

function Workbench({ current, tested }: { current: OutputOf<"getPlan">; tested: OutputOf<"getTest"> }) {
  const refining = useRefining(current, tested);
  const { project, test, outOfDate, draft, testing, saving } = refining;
  const preview = useOperation("previewPlan", { project });
  const needsTest = !test || outOfDate || draft !== undefined;
  const isSearched = Object.values(useBox().databasesSearched.sources).every((each) => each === "searched");
  const isSound =
    !needsTest && test.analysis.broadness === "APPROPRIATE" && !test.analysis.incomplete && missedKnown(test) === 0;
  const beneath = (
    <>
      {testing.running ? <JobProgress job={testing} /> : <SectionLinks refining={refining} />}
      <ErrorNote error={testing.error} />
    </>
  );
  const actions = (
    <>
      <Button
        kind={needsTest ? "primary" : "plain"}
        icon="play"
        busy={testing.running || saving.isPending}
        onClick={refining.saveAndTest}
      >
        {draft ? r.saveAndTest : test ? r.testAgain : r.test}
      </Button>
      <Button kind={isSound && !isSearched ? "primary" : "plain"} icon="check" onClick={refining.askApproval}>
        {g.approveAndContinue}
      </Button>
    </>
  );
  return (
    <Page title={t.refine} actions={actions} beneath={beneath}>
      <StrategyCard refining={refining} />
      {test ? (
        <>
          <div className="columns even">
            <VerdictCard refining={refining} test={test} />
            <IterationsCard refining={refining} />
          </div>
          <div id="advice" className="stack">
            {!refining.canApply && !testing.running && test.refinementSuggestions.length + test.remedies.length > 0 && (
              <Note>{r.adviceIsOld}</Note>
            )}
            <Suggestions refining={refining} test={test} />
            {test.remedies.length > 0 && (
              <div className="columns even">
                {test.remedies.map((remedy) => (
                  <RemedyCard key={`${remedy.outcome} ${remedy.sources}`} refining={refining} remedy={remedy} />
                ))}
              </div>
            )}
          </div>
        </>
      ) : (
        !testing.running && (
          <Note tone="info">
            <strong>{r.notTested}</strong>
            {r.notTestedHelp}
          </Note>
        )
      )}
      <Loaded query={preview}>
        {({ searches }) => (
          <div id="sources" className="columns even sources">
            {searches.map((search) =>
              search.manual ? (
                <PlatformCard key={search.database} search={search} />
              ) : (
                <SourceCard key={search.database} refining={refining} search={search} />
              ),
            )}
          </div>
        )}
      </Loaded>
      <KnownCard refining={refining} />
      {refining.searchable.length > 0 && <JudgingCard key={current.version} refining={refining} />}
    </Page>
  );
}

export function RefineView() {
  const { project } = useBox();
  const plan = useOperation("getPlan", { project });
  const test = useOperation("getTest", { project });
  return (
    <Loaded query={plan}>
      {(current) => <Loaded query={test}>{(tested) => <Workbench current={current} tested={tested} />}</Loaded>}
    </Loaded>
  );
}
