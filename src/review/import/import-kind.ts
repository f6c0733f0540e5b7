import { isSearchable, PLATFORMS } from "../plan/source-kinds.ts";
import type { Route } from "../search/routes.ts";
import type { Imported, ImportReceipt } from "./import-details.ts";

const anyOf = (words: string, chinese: string): RegExp =>
  new RegExp(`\\b(${words.split(/,\s+/).join("|")})\\b|${chinese}`, "i");

const DATABASES = anyOf(
  `medline, pubmed, pmc, embase, emcare, cochrane, central, cinahl, psyc(info|articles|lit), psychinfo, scopus,
  web of (science|knowledge), citation index, biosis, eric, lilacs, scielo, amed, pedro, econlit, cab abstracts, cabi,
  global (health|index medicus), agricola, agris, inspec, compendex, sportdiscus, assia, hmic, ibss, jstor, dblp,
  (sociological|social services|pharmaceutical) abstracts, (academic search|business source), epistemonikos, openalex,
  science ?direct, ieee, acm, proquest, ovid, ebsco(host)?, (med|bio|psy|soc|chem|a)a?rxiv, ssrn, repec, cnki, wanfang,
  sinomed, airiti, ceps, koreamed, ichushi`,
  "華藝|知[網网]|[萬万]方|博碩士論文",
);

/** The first that fits. "Embase conference abstracts" is a database, and "Scopus forward citations" is not. */
const BY_NAME: [Route, RegExp][] = [
  // Though called a register, it is a bibliographic database.
  ["database", /\bcochrane central\b/i],
  [
    "register",
    anyOf(
      `clinical ?trials gov, clinicaltrials, ictrp, isrctn, anzctr, chictr, drks, ctri, ctis, eudract, eu ?ctr, jrct,
      pactr, irct, prospero, registry, registries, ^registers?$, (trials?|study) registers?`,
      "登[錄录記记]|[註注][冊册]",
    ),
  ],
  [
    "citations",
    anyOf(
      `citations?(?! index), reference (lists?|check(s|ing)?), ^references, cited (by|references), snowball(ing)?,
      citationchaser, bibliographies`,
      "引文(?!索引)|[參参]考文[獻献]|[滾滚]雪球",
    ),
  ],
  [
    "other",
    anyOf(
      "hand ?search(es|ing|ed)?, by hand, manual(ly)?, experts?(?! search), contact(s|ed|ing)?, authors?, colleagues?, personal",
      "手[動动工]|人工[檢检搜]|[專专]家|作者",
    ),
  ],
  ["database", DATABASES],
  [
    "website",
    anyOf(
      "web ?(sites?|search(es)?), internet, google(?! scholar), www, (org|gov|int|edu)( [a-z]{2})?$",
      "[網网][站頁页]",
    ),
  ],
  ["organisation", anyOf("organi[sz]ations?, manufacturers?, charities, agencies", "[機机][構构]|[廠厂]商")],
  [
    "other",
    anyOf(
      "gr[ae]y lit(erature)?, unpublished, conferences?, (previous|earlier|other) reviews?, ^others?$, other (sources?|methods?)",
      "灰色文[獻献]|其他",
    ),
  ],
];

/** Where the flow diagram counts an import. Its receipt keeps this, so that a published figure never moves. */
export function placeImport({
  database,
  databaseName,
  sourceKind,
  imported,
}: ImportReceipt): NonNullable<Imported["countedAs"]> {
  if (imported.given.kind) return { kind: imported.given.kind, basis: "given" };
  if (sourceKind === "register") return { kind: "register", basis: "known" };
  const names = [databaseName, database].map((name) => name.replace(/[\s_.-]+/g, " ").trim());
  const [named] = BY_NAME.find(([, pattern]) => names.some((name) => pattern.test(name))) ?? [];
  if (named && database !== "cochrane") return { kind: named, basis: named === "database" ? "known" : "name" };
  const isKnown = isSearchable(database) || PLATFORMS.some((platform) => platform === database);
  return { kind: "database", basis: isKnown ? "known" : "assumed" };
}
