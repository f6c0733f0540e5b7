import { useMemo } from "react";
import type { InputOf, OutputOf } from "../../../src/operations/catalogue.ts";
import { strategyFor } from "../../../src/query/overrides.ts";
import { useJob } from "../../api/jobs.ts";
import { useBox } from "../../api/live-box.ts";
import { useAction, useOperation } from "../../api/queries.ts";
import { useAddress } from "../../shell/address.ts";
import { readStrategyDraft, useStrategyDraft } from "./strategy-draft.ts";

/** After any dialog that is closing has given the focus back. */
export function goTo(selector: string): void {
  setTimeout(() => {
    const element = document.querySelector<HTMLElement>(selector);
    element?.closest(".card")?.scrollIntoView({ block: "start" });
    // On a touch screen the focus would bring up the keyboard.
    if (!matchMedia("(pointer: coarse)").matches) element?.focus({ preventScroll: true });
  }, 100);
}

/** What the parts of the screen share: the plan, its latest test, the unsaved edit, and how to save and test. */
export function useRefining({ plan, version }: OutputOf<"getPlan">, { test, outOfDate }: OutputOf<"getTest">) {
  const { project } = useBox();
  const [address, setAddress] = useAddress();
  const source = plan.sources.find((id) => id === address.source) ?? "";
  const [draft, setDraft] = useStrategyDraft(project, source);
  const saving = useAction("setStrategy");
  const testing = useJob("test", project);
  const platforms = useOperation("listSources", {}, { live: false }).data?.platforms;
  const searchable = useMemo(
    () => plan.sources.filter((id) => !platforms?.includes(id) && !id.startsWith("tool:")),
    [plan.sources, platforms],
  );

  async function save(): Promise<boolean> {
    if (!draft) return true;
    const { text, reason } = draft;
    const edit = { project, text, reason, source: source || undefined, expectedVersion: version };
    const stored = await saving.mutateAsync(edit).catch(() => undefined);
    if (!stored) {
      // Its error shows beneath the editor, which may be out of sight.
      goTo("#strategy-text");
      return false;
    }
    // What was typed while it was being saved is still unsaved.
    const now = readStrategyDraft(project, source);
    setDraft(now && now.text !== text ? { text: now.text, base: strategyFor(stored.plan, source) } : undefined);
    return true;
  }

  /** For a control that the new test replaces. The keyboard and the eye go back to the strategy, where the change shows. */
  function retest(input: Omit<InputOf<"test">, "project"> = {}): void {
    void testing.start({ project, ...input });
    goTo("#strategy-text");
  }

  return {
    ...{ project, retest, plan, version, test, outOfDate, searchable, source, draft, setDraft, saving, testing, save },
    saved: strategyFor(plan, source),
    /** Advice is about the tested plan, and applies only while that is what the editor shows. */
    canApply: !outOfDate && !draft && !testing.running,
    editSource: (id: string) => setAddress({ source: id || undefined }),
    saveAndTest: async () => void ((await save()) && (await testing.start({ project }))),
    askApproval: async () => void ((await save()) && setAddress({ approve: "plan" })),
  };
}
export type Refining = ReturnType<typeof useRefining>;
