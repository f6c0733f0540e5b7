import { dateOf, numbered, rewriting, searcher } from "./holdings.ts";

const read = rewriting(
  [/^(.*?)((?: -(?:"[^"]*"|\S+))*)$/g, (_, kept, excluded) => `(${kept})${excluded.replaceAll(" -", " NOT ")}`],
  ["domain:", "site:"],
);

const stampOf = (record) => `${dateOf(record).replaceAll("-", "")}120000`;

/** Unlike the service, it searches all time when it is given no dates. */
export function gdelt({ records: given }) {
  const records = numbered(given).map((record) => ({ url: `https://news.example/${record.pmid}`, ...record }));
  const find = searcher(records, read);
  return {
    id: "gdelt",
    errorWith200: "The specified phrase is too short.\n",
    answer({ params: { query, mode, maxrecords = 75, startdatetime = "0", enddatetime = "9" } }, quirk) {
      if (maxrecords > 250) return { body: "A maximum of 250 records can be returned.\n" };
      if (/\([^)]*\(|\bAND\b/.test(query)) return { body: "Parentheses may only be used around OR'd statements.\n" };
      const all = find(query);
      const hits = all.filter((record) => stampOf(record) > startdatetime && stampOf(record) < enddatetime);
      if (hits.length === 0) return { body: {} };
      if (mode === "timelinevolraw") {
        const days = new Map();
        for (const day of hits.map(dateOf).sort()) days.set(day, (days.get(day) ?? 0) + 1);
        const data = [...days].map(([day, value]) => ({ date: `${day.replaceAll("-", "")}T000000Z`, value }));
        return { body: { timeline: [{ series: "Article Count", data }] } };
      }
      const page = quirk === "repeated-cursor" ? all.slice(0, 10) : hits.slice(quirk === "short-page" ? 1 : 0);
      const articles = page.slice(0, Number(maxrecords)).map((record) => ({
        url: record.url,
        title: record.title,
        seendate: `${stampOf(record).replace(/\d{6}$/, "T$&")}Z`,
        domain: new URL(record.url).hostname,
        language: "English",
      }));
      return { body: { articles } };
    },
  };
}
