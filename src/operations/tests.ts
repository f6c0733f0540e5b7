import { z } from "zod";
import { boxSchema, viewBox } from "../review/box.ts";
import { testPlan } from "../review/test.ts";
import { testRunSchema } from "../review/test-run.ts";
import { projectOperation } from "./operation.ts";

export const testOperations = {
  test: projectOperation({
    description: "Count and sample the plan in every source, and judge its breadth. It needs no approval.",
    access: "anyone",
    effect: "search",
    input: {},
    output: z.object({ ...testRunSchema.shape, box: boxSchema }),
    run: async (project) => ({ ...(await testPlan(project)), box: await viewBox(project) }),
  }),
};
