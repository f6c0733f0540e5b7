import { z } from "zod";
import { stripMarkup } from "../../text/markup.ts";
import { languageName } from "../../works/languages.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { Fault } from "../http/failures.ts";
import { maybe, maybeList, maybeNumber, maybeText, readJson, textIn } from "../http/replies.ts";

const resultSchema = z.lazy(() => {
  const author = z.object({
    fullName: maybeText,
    firstName: maybeText,
    lastName: maybeText,
    collectiveName: maybeText,
    authorAffiliationDetailsList: maybe({ authorAffiliation: maybeList(z.object({ affiliation: maybeText })) }),
  });
  const heading = z.object({
    descriptorName: maybeText,
    majorTopic_YN: maybeText,
    meshQualifierList: maybe({
      meshQualifier: maybeList(z.object({ qualifierName: maybeText, majorTopic_YN: maybeText })),
    }),
  });
  return z.object({
    id: maybeText,
    source: maybeText,
    pmid: maybeText,
    pmcid: maybeText,
    doi: maybeText,
    title: maybeText,
    abstractText: maybeText,
    authorString: maybeText,
    authorList: maybe({ author: maybeList(author) }),
    pubYear: z.union([z.string(), z.number()]).nullish(),
    firstPublicationDate: maybeText,
    journalInfo: maybe({ volume: maybeText, issue: maybeText, journal: maybe({ title: maybeText, issn: maybeText }) }),
    journalTitle: maybeText,
    journalAbbreviation: maybeText,
    bookOrReportDetails: maybe({ publisher: maybeText }),
    pageInfo: maybeText,
    language: maybeText,
    pubTypeList: maybe({ pubType: maybeList(z.string()) }),
    keywordList: maybe({ keyword: maybeList(maybeText) }),
    meshHeadingList: maybe({ meshHeading: maybeList(heading) }),
    fullTextUrlList: maybe({ fullTextUrl: maybeList(z.object({ availabilityCode: maybeText, url: maybeText })) }),
    isOpenAccess: maybeText,
    citedByCount: maybeNumber,
  });
});
type Result = z.infer<typeof resultSchema>;

const searchSchema = z.lazy(() =>
  z.object({
    hitCount: z.number(),
    nextCursorMark: maybeText,
    request: maybe({ internalQuery: maybeText }),
    resultList: z.object({ result: z.array(resultSchema) }),
  }),
);

const linksSchema = z.lazy(() =>
  z.object({
    hitCount: z.number(),
    citationList: maybe({ citation: maybeList(resultSchema) }),
    referenceList: maybe({ reference: maybeList(resultSchema) }),
  }),
);

const TYPES: Record<string, string> = { PPR: "preprint", ETH: "thesis", NBK: "book", PAT: "patent" };
const starred = (name: string | null | undefined, major: string | null | undefined) =>
  `${major === "Y" ? "*" : ""}${name ?? ""}`;

function recordOf(result: Result): SourceRecord {
  const { id, source, journalInfo: journal, firstPublicationDate: date } = result;
  const authors = result.authorList?.author;
  const types = result.pubTypeList?.pubType ?? undefined;
  const free = result.fullTextUrlList?.fullTextUrl?.find(({ availabilityCode }) =>
    /^(OA|F)$/.test(availabilityCode ?? ""),
  );
  const isOpen = free !== undefined || result.isOpenAccess === "Y";
  const url = id && source ? `https://europepmc.org/article/${source}/${id}` : undefined;
  const affiliations = authors?.flatMap((each) => each.authorAffiliationDetailsList?.authorAffiliation ?? []);
  return toRecord({
    // Ids collide across Europe PMC's collections.
    id: url && `${source}:${id}`,
    title: stripMarkup(result.title ?? ""),
    abstract: stripMarkup(result.abstractText ?? ""),
    authors:
      authors?.map(({ lastName, firstName, fullName, collectiveName }) =>
        lastName && firstName ? `${lastName}, ${firstName}` : (fullName ?? collectiveName ?? ""),
      ) ?? result.authorString?.replace(/\.$/, "").split(", "),
    affiliations: [...new Set(affiliations?.map(({ affiliation }) => affiliation ?? ""))],
    year: result.pubYear,
    // A paper may appear online in the year before its issue.
    date: date?.startsWith(String(result.pubYear ?? "")) ? date : undefined,
    venue: journal?.journal?.title ?? result.journalTitle ?? result.journalAbbreviation,
    publisher: result.bookOrReportDetails?.publisher,
    volume: journal?.volume,
    issue: journal?.issue,
    pages: result.pageInfo,
    issn: journal?.journal?.issn,
    doi: result.doi,
    pmid: result.pmid ?? (source === "MED" ? id : undefined),
    pmcid: result.pmcid,
    url,
    type: source && (TYPES[source] ?? "article"),
    publicationTypes: types,
    language: result.language && languageName(result.language),
    keywords: result.keywordList?.keyword?.map((keyword) => stripMarkup(keyword ?? "")),
    mesh: result.meshHeadingList?.meshHeading?.map(({ descriptorName, majorTopic_YN, meshQualifierList }) =>
      [
        starred(descriptorName, majorTopic_YN),
        ...(meshQualifierList?.meshQualifier ?? []).map((each) => starred(each.qualifierName, each.majorTopic_YN)),
      ].join("/"),
    ),
    citedByCount: result.citedByCount,
    access: isOpen ? "open" : result.isOpenAccess === "N" && result.abstractText ? "abstract-only" : undefined,
    fullTextUrl: free?.url ?? (isOpen ? url : undefined),
  });
}

function faultIn(value: unknown): Fault | undefined {
  const said = textIn(value, "errMsg");
  return said ? new Fault("query-refused", said) : undefined;
}

export function readSearch(body: string) {
  const { hitCount, nextCursorMark, request, resultList } = readJson(body, searchSchema, faultIn);
  const records = resultList.result.map(recordOf);
  return { total: hitCount, records, cursor: nextCursorMark ?? null, reading: request?.internalQuery ?? undefined };
}

/** A page of what a paper cites or what cites it. These records have no abstracts. */
export function readLinks(body: string) {
  const { hitCount, citationList, referenceList } = readJson(body, linksSchema, faultIn);
  return { total: hitCount, records: (citationList?.citation ?? referenceList?.reference ?? []).map(recordOf) };
}
