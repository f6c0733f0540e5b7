import { expect, test } from "vitest";
import { toRecord } from "./to-record.ts";

test.each([
  [{ title: "RETRACTED: Ileal hyperplasia in children" }, true],
  [{ title: "Retracted Article: Zinc for colds" }, true],
  [{ title: "WITHDRAWN: Steroids for gout." }, true],
  [{ title: "Zinc for colds (Retracted article. See vol. 3, pg. 1, 2020)" }, true],
  [{ title: "Zinc for colds [retracted in Lancet 2010;375:445]" }, true],
  [{ title: "Zinc for colds", publicationTypes: ["Journal Article", "retracted publication"] }, true],
  [{ title: "Retraction: Zinc for colds", publicationTypes: ["Retraction of Publication"] }, undefined],
  [{ title: "Retracted articles in oncology: a survey" }, undefined],
  [{ title: "Withdrawn behaviour in children: a cohort" }, undefined],
  [{ title: "Citing old work (retracted articles included)" }, undefined],
])("%j is flagged as retracted: %s", (input, retracted) => {
  expect(toRecord(input).retracted).toBe(retracted);
});
