import { z } from "zod";
import { say } from "../../base/phrase.ts";
import type { SourceRecord } from "../../works/record.ts";
import { toRecord } from "../../works/to-record.ts";
import { Fault } from "../http/failures.ts";
import { maybe, maybeList, maybeNumber, maybeText, readJson } from "../http/replies.ts";

/** A whole study can be over a megabyte. */
export const FIELDS =
  "NCTId,BriefTitle,OfficialTitle,BriefSummary,Condition,Keyword,InterventionName,LeadSponsorName,OverallStatus," +
  "StudyType,Phase,StudyFirstPostDate";

const studySchema = z.lazy(() =>
  z.object({
    protocolSection: z.object({
      identificationModule: z.object({ nctId: z.string(), briefTitle: maybeText, officialTitle: maybeText }),
      statusModule: maybe({ overallStatus: maybeText, studyFirstPostDateStruct: maybe({ date: maybeText }) }),
      descriptionModule: maybe({ briefSummary: maybeText }),
      conditionsModule: maybe({ conditions: maybeList(z.string()), keywords: maybeList(z.string()) }),
      designModule: maybe({ studyType: maybeText, phases: maybeList(z.string()) }),
      armsInterventionsModule: maybe({ interventions: maybeList(z.object({ name: maybeText })) }),
      sponsorCollaboratorsModule: maybe({ leadSponsor: maybe({ name: maybeText }) }),
    }),
  }),
);
const studiesSchema = z.lazy(() =>
  z.object({ studies: z.array(studySchema), totalCount: maybeNumber, nextPageToken: maybeText }),
);

function recordOf({ protocolSection: study }: z.infer<typeof studySchema>): SourceRecord {
  const { nctId, briefTitle, officialTitle } = study.identificationModule;
  const { conditionsModule: about, designModule: design, statusModule: status } = study;
  const interventions = study.armsInterventionsModule?.interventions?.map(({ name }) => name ?? "") ?? [];
  const note = (label: string, text: string | null | undefined) => (text ? `${label}: ${text}` : "");
  return toRecord({
    id: nctId,
    title: briefTitle ?? officialTitle,
    abstract: study.descriptionModule?.briefSummary,
    authors: [study.sponsorCollaboratorsModule?.leadSponsor?.name ?? ""],
    date: status?.studyFirstPostDateStruct?.date,
    venue: "ClinicalTrials.gov",
    url: `https://clinicaltrials.gov/study/${nctId}`,
    type: "trial-registration",
    publicationTypes: [design?.studyType ?? "", ...(design?.phases ?? []).filter((phase) => phase !== "NA")],
    keywords: [...new Set([...(about?.conditions ?? []), ...interventions, ...(about?.keywords ?? [])])],
    notes: [note("Registration", nctId), note("Status", status?.overallStatus), note("Official title", officialTitle)],
    access: "open",
    fullTextUrl: `https://clinicaltrials.gov/study/${nctId}`,
  });
}

/** Only the first page has a total. */
export function readStudies(body: string, isFirst: boolean) {
  const { studies, totalCount, nextPageToken } = readJson(body, studiesSchema);
  if (isFirst && typeof totalCount !== "number") throw new Fault("malformed-reply", say`it has no total`);
  return { total: totalCount ?? null, records: studies.map(recordOf), next: nextPageToken || null };
}
