import type { SourceRecord } from "../record.ts";
import { type Name, readAuthors } from "./authors.ts";
import { type Locator, pageCount, readLocator } from "./locators.ts";
import { readTitle, type Title } from "./titles.ts";
import { readVenue, type Venue } from "./venues.ts";

/** The same study is often published in several of these forms, and each is a publication of its own. */
type Form = "preprint" | "registration" | "thesis" | "abstract" | "paper" | "unknown";

const PREPRINT_DOI =
  /^10\.(?:48550|21203|20944|26434|31219|3123[45]|36227|22541|32942|64898)\/|^10\.1101\/\d|^10\.2139\/ssrn|^10\.2196\/preprints/;
const PREPRINT_VENUE = /rxiv|^corr\b|^ssrn|^research square|^res sq\b|preprint|^authorea/i;
const REGISTRY = /clinicaltrials\.gov|trialsearch|ictrp|isrctn|clinicaltrialsregister|anzctr|chictr/i;
const TRIAL_NUMBER = /\b(?:NCT|ISRCTN|ACTRN|DRKS|UMIN|IRCT|ChiCTR|CTRI|EUCTR)[-/A-Z]*\d[\dN/-]{5,}/i;

function formOf(record: SourceRecord, locator: Locator): Form {
  const { type = "", venue = "", doi = "", url = "", publicationTypes = [] } = record;
  const labels = `${type}; ${publicationTypes.join("; ")}`;
  const isInPrint = Boolean(venue && locator.lastPage) && !PREPRINT_VENUE.test(venue);
  if (/preprint/i.test(labels) || (PREPRINT_DOI.test(doi) && !isInPrint)) return "preprint";
  // An index that folds versions together keeps the server's name beside the journal's DOI.
  if (!doi && (venue ? PREPRINT_VENUE.test(venue) : record.arxivId)) return "preprint";
  if (/trial.regist/i.test(labels) || REGISTRY.test(venue) || (!venue && REGISTRY.test(url))) return "registration";
  if (/thesis\b|dissertation/i.test(type) || /^dissertation abstracts/i.test(venue)) return "thesis";
  if (/(?:conference|meeting).abstract/i.test(labels)) return "abstract";
  const pages = pageCount(locator);
  if (pages && pages > 2) return "paper";
  const onMeetingPages = /^[as]$/.test(locator.series) && !locator.isArticleNumber;
  const atMeeting = locator.inSupplement || onMeetingPages || /\.\s*conference:/i.test(venue);
  return atMeeting ? "abstract" : "unknown";
}

/** A record as the matcher reads it. Most records are compared with no other, so the costly parts wait until asked for. */
export class Profile {
  readonly record: SourceRecord;
  readonly title: Title;
  readonly locator: Locator;
  readonly form: Form;
  /** Only of a registration: papers also cite the number of their trial. */
  readonly trialNumber: string | undefined;
  #authors: Name[] | undefined;
  #venue: Venue | undefined;
  #matches: Profile[] | undefined;

  constructor(record: SourceRecord) {
    this.record = record;
    this.title = readTitle(record.title);
    this.locator = readLocator(record);
    this.form = formOf(record, this.locator);
    this.trialNumber =
      this.form === "registration"
        ? [record.url, record.venue, record.pages, record.id].join(" ").match(TRIAL_NUMBER)?.[0].toUpperCase()
        : undefined;
  }

  get authors(): Name[] {
    this.#authors ??= readAuthors(this.record.authors);
    return this.#authors;
  }

  get venue(): Venue {
    this.#venue ??= readVenue(this.record.venue ?? "");
    return this.#venue;
  }

  /** Remembers that nothing tells the two apart, so that they need not be compared again. */
  noteMatch(other: Profile): void {
    this.#matches ??= [];
    this.#matches.push(other);
  }

  isMatchedWith(other: Profile): boolean {
    return Boolean(this.#matches?.includes(other) || other.#matches?.includes(this));
  }
}
