import { sha256 } from "../../base/hash.ts";
import { capitalised } from "../../base/wording.ts";
import type { SourceRecord } from "../../works/record.ts";
import { SAMPLE_CHINESE, SAMPLE_DESIGNS, SAMPLE_TOPICS, type SampleTopic } from "./sample-topics.ts";

function compose(topic: SampleTopic, seed: string): Omit<SourceRecord, "id"> {
  const draw = (name: string, below: number) => Number.parseInt(sha256(`${seed} ${name}`).slice(0, 8), 16) % below;
  const pick = <Item>(name: string, items: readonly Item[]) => items[draw(name, items.length)] as Item;
  const [subject, description, keyword] = pick("subject", topic.subjects);
  const [outcome, setting, design] = [
    pick("outcome", topic.outcomes),
    pick("setting", topic.settings),
    pick("design", SAMPLE_DESIGNS),
  ];
  const [size, months, change] = [12 + draw("size", 300), 3 + draw("months", 21), 3 + draw("change", 28)];
  const title = pick("title", [
    `${subject} and ${outcome} in ${setting}: ${design}`,
    `Effect of ${subject} on ${outcome} in ${setting}`,
    `${outcome} after ${subject} in ${setting}`,
    `Can ${subject} change ${outcome}? Evidence from ${setting}`,
  ]);
  const finding = pick("finding", [
    `${outcome} fell by ${change}% with ${subject}.`,
    `With ${subject}, ${outcome} was ${change}% lower than in the comparison group.`,
    `${subject} lowered ${outcome} by ${change}% at first, but the effect faded.`,
    `We found no clear change in ${outcome} with ${subject}.`,
  ]);
  const method = `In ${design} in ${setting}, we followed ${size} units for ${months} months.`;
  return {
    title: `${capitalised(title)} (fictional)`,
    // Real databases have records with no abstract too.
    ...(draw("abstract", 25) > 0 && {
      abstract: [pick("background", topic.backgrounds), method, description, capitalised(finding)].join(" "),
    }),
    authors: [`Fictional Study Group ${seed}`],
    year: 2026 - Math.min(draw("year", 20), draw("recency", 20)),
    venue: `Fictional Journal of ${pick("venue", topic.venues)}`,
    keywords: [keyword, outcome],
    language: "english",
    type: "article",
  };
}

/** The fictional sample library: the same records every time, with no real author, journal or DOI. */
export function sampleRecords(): SourceRecord[] {
  const byTitle = new Map<string | undefined, Omit<SourceRecord, "id">>();
  for (const [index, topic] of SAMPLE_TOPICS.entries()) {
    const wanted = byTitle.size + topic.count;
    for (let attempt = 1; byTitle.size < wanted; attempt++) {
      const record = compose(topic, `${index + 1}-${attempt}`);
      byTitle.set(record.title, record);
    }
  }
  const english = [...byTitle.values()];
  const chinese = SAMPLE_CHINESE.map(([title, abstract]) => ({
    title: `${title}（虛構）`,
    abstract,
    year: 2024,
    venue: "虛構醫學期刊",
    language: "chinese",
  }));
  const duplicates = english.slice(10, 13).map((record) => ({ ...record, title: record.title?.toUpperCase() }));
  return [...english, ...chinese, ...duplicates].map((record, index) => ({ id: `fictional-${index + 1}`, ...record }));
}
