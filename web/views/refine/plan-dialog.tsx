import type { Limits } from "../../../src/review/plan/plan.ts";
import { useAction } from "../../api/queries.ts";
import { useStored } from "../../api/stored.ts";
import { t } from "../../messages/common.ts";
import { g } from "../../messages/grounding.ts";
import { r } from "../../messages/refine.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Form, TextField } from "../../ui/field.tsx";
import { linesOf } from "../../ui/lines.ts";
import { SourcePicker } from "../../ui/source-picker.tsx";
import { ErrorNote } from "../../ui/states.tsx";
import type { Refining } from "./refining.ts";

export const describeLimits = ({ from = "", to = "", languages = [], types = [], sites = [] }: Limits): string =>
  [...(from || to ? [r.published(from, to)] : []), ...languages, ...types, ...sites].join(", ");

/** The browser then points at the field, which the server can name only by its key. */
const DATE = { pattern: String.raw`\s*\d{4}(-\d\d){0,2}\s*`, title: r.dateHelp };

function valuesOf(text: string): string[] | undefined {
  const values = linesOf(text.replace(/[,;，；、]/g, "\n"));
  return values.length > 0 ? values : undefined;
}

export function PlanDialog({ refining: { project, plan, version }, onClose }: { refining: Refining; onClose(): void }) {
  const { from = "", to = "", languages = [], types = [], reason = "" } = plan.limits;
  const saved = {
    sources: plan.sources,
    from,
    to,
    reason,
    languages: languages.join(", "),
    types: types.join(", "),
    maxRecords: String(plan.budget.maxRecords),
  };
  const [edits, setEdits] = useStored<Partial<typeof saved>>(`project:${project}:plan`, {});
  const form = { ...saved, ...edits };
  const save = useAction("editPlan");
  const field = (name: Exclude<keyof typeof saved, "sources">) => ({
    value: form[name],
    onChange: (text: string) => setEdits({ ...edits, [name]: text }),
  });

  function finish() {
    setEdits(undefined);
    onClose();
  }
  function submit() {
    const limits = {
      ...plan.limits,
      from: form.from.trim() || undefined,
      to: form.to.trim() || undefined,
      languages: valuesOf(form.languages),
      types: valuesOf(form.types),
      reason: form.reason.trim() || undefined,
    };
    save.mutate(
      {
        project,
        sources: form.sources,
        limits,
        budget: { maxRecords: Number(form.maxRecords) },
        expectedVersion: version,
      },
      { onSuccess: finish },
    );
  }

  return (
    <Dialog title={r.sourcesAndLimits} wide onClose={onClose}>
      <Form onSubmit={submit}>
        <SourcePicker withPlatforms value={form.sources} onChange={(sources) => setEdits({ ...edits, sources })} />
        <h3>{r.limits}</h3>
        <div className="columns narrow">
          <TextField label={r.from} hint={r.dateHelp} {...DATE} {...field("from")} />
          <TextField label={r.to} {...DATE} {...field("to")} />
          <TextField label={r.languages} placeholder="english, chinese" {...field("languages")} />
          <TextField label={r.types} placeholder="article, preprint" {...field("types")} />
        </div>
        <div className="columns">
          <TextField label={r.limitsReason} maxLength={2000} {...field("reason")} />
          <TextField label={r.maxRecords} type="number" min={1} required {...field("maxRecords")} />
        </div>
        <ErrorNote error={save.error} />
        <div className="row end">
          <Button kind="quiet" onClick={finish}>
            {g.discard}
          </Button>
          <Button type="submit" kind="primary" busy={save.isPending} disabled={form.sources.length === 0}>
            {t.save}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
