import { expect, test } from "vitest";
import { idsOf } from "./lines.ts";

const SICI = "10.1002/(SICI)1097-0258(19980430)17:8<857::AID-SIM777>3.0.CO;2-E";

test.each([
  ["123\r\n\r\n456\n", ["123", "456"]],
  ["123,456;789 12\t34", ["123", "456", "789", "12", "34"]],
  ["PMID: 123, doi: 10.1000/a; 10.1000/b 10.1000/c", ["PMID: 123", "doi: 10.1000/a", "10.1000/b", "10.1000/c"]],
  [SICI, [SICI]],
  [
    "Lee A. Diet and gout, again. Gout 2019;3:1-9. doi: 10.1000/a. PMID: 12.\nWu B. On gout. PMID: 34",
    ["10.1000/a", "PMID: 34"],
  ],
])("pasted identifiers are told apart: %j", (text, ids) => expect(idsOf(text)).toEqual(ids));
