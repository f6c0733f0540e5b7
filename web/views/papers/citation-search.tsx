import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useStored } from "../../api/stored.ts";
import { directionNames, m } from "../../messages/papers.ts";
import { useAddress } from "../../shell/address.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { Form, Select, TextArea } from "../../ui/field.tsx";
import { idsOf } from "../../ui/lines.ts";
import { JobProgress } from "../../ui/states.tsx";

type Direction = keyof typeof directionNames;
const isDirection = (name: string): name is Direction => Object.hasOwn(directionNames, name);

export function CitationSearch() {
  const { project } = useBox();
  const [seeds, setSeeds] = useStored(`project:${project}:citation-seeds`, "");
  const [direction, setDirection] = useStored<Direction>(`project:${project}:citation-direction`, "both");
  const [, go] = useAddress();
  const plan = useJob("planCitations", project);
  const run = useJob("runCitations", project);
  async function submit() {
    const ids = idsOf(seeds);
    const planned = await plan.start({ project, direction, seeds: ids.length > 0 ? ids : undefined });
    if (planned?.approved) await run.start({ project, proposal: planned.proposal.hash });
    else if (planned) go({ approve: planned.proposal.hash });
  }
  return (
    <Card title={m.citations}>
      <p>{m.citationsHelp}</p>
      <Form onSubmit={submit}>
        <TextArea className="mono" rows={3} label={m.seeds} hint={m.seedsHelp} value={seeds} onChange={setSeeds} />
        <Select
          label={m.direction}
          options={directionNames}
          value={direction}
          onChange={(next) => isDirection(next) && setDirection(next)}
        />
        <div className="row end">
          <Button type="submit" busy={plan.running || run.running}>
            {m.planCitations}
          </Button>
        </div>
      </Form>
      <JobProgress job={plan} />
    </Card>
  );
}
