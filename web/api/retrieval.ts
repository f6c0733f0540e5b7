import { useQuery } from "@tanstack/react-query";
import { call, hasCode } from "./client.ts";
import { useJob } from "./jobs.ts";
import { useBox } from "./live-box.ts";

/** The project's searches that this tab can start, and how to start or resume the one that is due. */
export function useRetrieval() {
  const { project, unfinished } = useBox();
  const run = useJob("run", project);
  const update = useJob("update", project);
  const citations = useJob("runCitations", project);
  const due = unfinished.some(({ purpose }) => purpose === "update") ? update : run;
  const skipTest = hasCode(due.error, "test-required");
  return {
    ...{ run, update, citations, skipTest },
    own: [run, update, citations].find((job) => job.running),
    start: () => due.start({ project, skipTest }),
  };
}

/** The plan is read once, so it cannot change under the reader: approving one that has changed is refused. */
export function usePlanToApprove(enabled: boolean) {
  const { project } = useBox();
  return useQuery({
    queryKey: ["plan to approve", project],
    queryFn: () => call("previewPlan", { project }),
    enabled,
    gcTime: 0,
    meta: { live: false },
  });
}
