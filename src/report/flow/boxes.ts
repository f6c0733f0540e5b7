import { formatCount } from "../../base/wording.ts";
import { isOtherMethod, ROUTES, type Route } from "../../review/search/routes.ts";
import { sum } from "../prose.ts";
import type { Flow, FlowLine } from "./flow.ts";

export const ROUTE_LABELS: Record<Route, string> = {
  database: "Databases",
  register: "Registers",
  website: "Websites",
  organisation: "Organisations",
  citations: "Citation searching",
  other: "Other sources",
};

export interface BoxLine {
  label: string;
  count?: number;
  indent: number;
}

/** One column of the diagram. */
export interface Arm {
  title: string;
  identified: BoxLine[];
  removed: BoxLine[];
  remaining: BoxLine[];
}

export const textOf = ({ label, count }: BoxLine): string =>
  count === undefined ? label : `${label} (n\u00a0=\u00a0${formatCount(count)})`;

export const linesOf = ({ lines }: Flow, route: Route): FlowLine[] => lines.filter((line) => line.route === route);

export const totalOf = (flow: Flow, route: Route): number => sum(linesOf(flow, route).map(({ records }) => records));

/** With the platform only where two lines would otherwise read the same. */
export const labelOf = ({ lines }: Flow, line: FlowLine): string =>
  lines.some((each) => each !== line && each.route === line.route && each.name === line.name)
    ? `${line.name} (${line.platform})`
    : line.name;

const identified = (flow: Flow, routes: Route[]): BoxLine[] => [
  { label: "Records identified from:", indent: 0 },
  ...routes.flatMap((route) => [
    { label: ROUTE_LABELS[route], count: totalOf(flow, route), indent: 1 },
    ...linesOf(flow, route)
      .filter(() => route !== "website" && route !== "organisation")
      .map((line) => ({ label: labelOf(flow, line), count: line.records, indent: 2 })),
  ]),
];

const removed = (duplicates: string, column: Flow["main"], showAll: boolean): BoxLine[] => [
  { label: "Records removed before screening:", indent: 0 },
  { label: duplicates, count: column.duplicates, indent: 1 },
  ...(showAll || column.excludedAutomatic > 0
    ? [{ label: "Records marked as ineligible by automation tools", count: column.excludedAutomatic, indent: 1 }]
    : []),
  ...(showAll ? [{ label: "Records removed for other reasons", count: 0, indent: 1 }] : []),
];

/** What the boxes say, for every format that draws them. Other methods have a column only when one was used. */
export function armsOf(flow: Flow): Arm[] {
  const main: Arm = {
    title: "Identification of studies via databases and registers",
    identified: identified(flow, ["database", "register"]),
    removed: removed("Duplicate records removed", flow.main, true),
    remaining: [{ label: "Records screened", count: flow.main.remaining, indent: 0 }],
  };
  const used = ROUTES.filter((route) => isOtherMethod(route) && linesOf(flow, route).length > 0);
  const other: Arm = {
    title: "Identification of studies via other methods",
    identified: identified(flow, used),
    removed: removed("Duplicates, or already found in databases and registers", flow.other, false),
    remaining: [{ label: "Further records screened", count: flow.other.remaining, indent: 0 }],
  };
  return used.length > 0 ? [main, other] : [main];
}

export const FLOW_COLOURS = { titles: ["FFC000", "DCDCDC"], stage: "A9C7E8" } as const;
