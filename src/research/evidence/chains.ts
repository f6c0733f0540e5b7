import { contentTerms } from "../../relevance/terms.ts";
import type { Item } from "./evidence.ts";
import { mentions, type Name, namesOf } from "./names.ts";
import { type CountTerms, coverage, rarity, type Topic } from "./topic.ts";

// "Where was the author of X born?" is answered by no one record, but by a chain: one names the author, and the next
// is about that name. A chain is worth what it covers of the question, and the names that hold it together.

export interface RareName extends Name {
  /** 1 for a name that just two records share. */
  rarity: number;
}

interface Member {
  item: Item;
  /** From 0 to 1. */
  relevance: number;
  /** The terms of its title, without any qualifier. */
  subject: string;
  /** How firmly it holds each term of the topic, as a share of the topic's weight. */
  holds: number[];
  /** The topic's share that its title is, when the question names it in full. */
  named: number;
  /** How strongly its names lead to other records. */
  links?: Map<Item, number>;
}

interface Chain {
  members: Member[];
  holds: number[];
  value: number;
}

const LONGEST = 3;
const BEAM = 5;
const COST_OF_A_STEP = 0.3;
/** How quickly a chain's say in the order falls with its distance from the best. */
const TEMPERATURE = 0.1;

/** The names in a record that the question lacks and that could lead to another record, rarest first. */
export async function rareNames({ reading }: Item, topic: Topic, countTerms: CountTerms): Promise<RareName[]> {
  const asked = new Set(topic.terms.map(({ term }) => term));
  const names = namesOf(reading).filter(({ terms }) => terms.some((term) => !asked.has(term)));
  const terms = [...new Set(names.flatMap((name) => name.terms))];
  const { records, counts } = await countTerms(terms);
  const countOf = new Map(terms.map((term, index) => [term, counts[index] ?? 0]));
  return names
    .map((name) => ({ name, count: Math.min(...name.terms.map((term) => countOf.get(term) ?? 0)) }))
    .filter(({ count }) => count > 1)
    .map(({ name, count }) => ({ ...name, rarity: (rarity(count, records) / rarity(2, records)) ** 2 }))
    .sort((a, b) => b.rarity - a.rarity);
}

function memberOf(item: Item, relevance: number, topic: Topic): Member {
  const { reading } = item;
  const subject = contentTerms(reading.title.text.replace(/[(,（].*/, ""));
  const terms = topic.terms.map(({ term }) => term);
  const inPhrase = (at: number) => at >= 0 && at + 1 < terms.length && mentions(reading, terms.slice(at, at + 2));
  const holds = topic.terms.map(({ term, weight }, at) => {
    if (!reading.counts.has(term)) return 0;
    return ((inPhrase(at - 1) || inPhrase(at) ? 1 : 0.65) * weight) / topic.weight;
  });
  const named = subject.every((term) => terms.includes(term)) ? coverage(topic, (term) => subject.includes(term)) : 0;
  return { item, relevance, subject: subject.join(" "), holds, named };
}

function linksFrom(from: Member, names: readonly RareName[], members: readonly Member[]): Map<Item, number> {
  const links = new Map<Item, number>();
  for (const name of names) {
    const key = name.terms.join(" ");
    for (const { item, subject } of members) {
      if (item === from.item || !mentions(item.reading, name.terms)) continue;
      links.set(item, Math.max(links.get(item) ?? 0, name.rarity * (subject === key ? 1 : 0.6)));
    }
  }
  return links;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const bestFirst = (chains: Iterable<Chain>) => [...chains].sort((a, b) => b.value - a.value);

function extend(chain: Chain, next: Member): Chain {
  const holds = chain.holds.map((held, at) => Math.max(held, next.holds[at] ?? 0));
  const gain = sum(holds) - sum(chain.holds);
  const link = Math.max(...chain.members.map(({ links }) => links?.get(next.item) ?? 0));
  const named = gain > next.named / 2 ? next.named : 0;
  const step = gain * (0.5 + 0.8 * link) + 0.35 * link + 0.5 * named + 0.1 * next.relevance - COST_OF_A_STEP;
  return { members: [...chain.members, next], holds, value: chain.value + step };
}

/** Scores each item by the chains that it is part of, and gives the best chain. */
export async function scoreChains(
  items: readonly Item[],
  relevance: readonly number[],
  topic: Topic,
  countTerms: CountTerms,
): Promise<{ scores: number[]; best: Item[] }> {
  const most = Math.max(...relevance) || 1;
  const members = items.map((item, index) => memberOf(item, (relevance[index] ?? 0) / most, topic));
  let beam = bestFirst(
    members.map((member) => ({
      members: [member],
      holds: member.holds,
      value: sum(member.holds) + 0.2 * member.relevance + 0.5 * member.named,
    })),
  );
  const chains = [...beam];
  for (let length = 2; length <= LONGEST; length++) {
    const longer = new Map<string, Chain>();
    for (const chain of beam.slice(0, BEAM)) {
      for (const member of chain.members) {
        member.links ??= linksFrom(member, await rareNames(member.item, topic, countTerms), members);
      }
      const places = chain.members.map((member) => members.indexOf(member));
      for (const [place, member] of members.entries()) {
        if (places.includes(place)) continue;
        const [extended, key] = [extend(chain, member), [...places, place].sort().join()];
        if (extended.value > (longer.get(key)?.value ?? -Infinity)) longer.set(key, extended);
      }
    }
    beam = bestFirst(longer.values());
    chains.push(...beam.slice(0, 12 * BEAM));
  }

  const [best] = bestFirst(chains);
  const scores = new Map<Item, number>();
  for (const chain of chains) {
    const say = Math.exp((chain.value - (best?.value ?? 0)) / TEMPERATURE);
    for (const { item } of chain.members) scores.set(item, (scores.get(item) ?? 0) + say);
  }
  return { scores: items.map((item) => scores.get(item) ?? 0), best: best?.members.map(({ item }) => item) ?? [] };
}
