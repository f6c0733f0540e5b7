import { useJob } from "../../api/jobs.ts";
import { count } from "../../messages/language.ts";
import { lists } from "../../messages/lists.ts";
import { m } from "../../messages/settings.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/card.tsx";
import { JobProgress } from "../../ui/states.tsx";
import { StatusMark } from "../../ui/status.tsx";
import { Table } from "../../ui/table.tsx";

export function Doctor() {
  const job = useJob("doctor");
  const check = (
    <Button small busy={job.running} onClick={() => job.start({})}>
      {m.check}
    </Button>
  );
  return (
    <Card title={m.doctor} actions={check}>
      <p className="hint">{m.doctorHelp}</p>
      <JobProgress job={job} />
      {job.result && (
        <Table columns={[lists.source, m.outcome, { number: m.time }]}>
          {job.result.checks.map(({ source, name, status, hasKey, customAddress, durationMs, failure, next }) => (
            <tr key={source}>
              <th scope="row">{name}</th>
              <td>
                <StatusMark status={status} /> {failure?.message}
                <p className="hint">
                  {[next, hasKey && m.withKey, customAddress && m.customAddress].filter(Boolean).join(" ")}
                </p>
              </td>
              <td className="number">{`${count(durationMs)} ms`}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
