import { SURNAMES, subjectWords } from "../../relevance/subject-words.ts";
import type { Ambiguity } from "../brief.ts";
import { namesIn } from "../evidence/names.ts";
import { jurisdictionsIn } from "./jurisdictions.ts";
import { CONFIDENT, parseTimeExpression } from "./time-expression.ts";

/** A reason to suspect a question. Whether to interrupt is then decided by a sample of the records. */
export type Cue =
  | { type: "time"; reason: "vague-period" | "office-holder" }
  | { type: "entity"; reason: "no-jurisdiction" | "namesakes" }
  | { type: "scope"; reason: "few-concepts" };

const REQUEST =
  /\b(?:I['’]?(?:m|d)|look(?:ing)? for|interested in|would like|want|need|learn|give me|list of|think up)\b|[請请]問|[請请]问|我想(?:知道|[了瞭]解)|告[訴诉]我|介[紹绍]/gi;
/** These widen a subject, and narrow nothing. */
const GENERAL =
  /^(?:developments?|trends?|overview|future|progress|advances|issues|topics?|things|[發发]展|[趨趋][勢势]|現況|现状|概[況况]|未[來来]|[進进]展|[問问議议][題题]|相[關关])$/i;
/** A question that can be answered yes or no has a subject and something said of it, however few its words. */
const IS_CLOSED =
  /^(?:is|are|was|were|do|does|did|can|could|should|will|would|has|have)\b(?! you\b)|[嗎吗]\W*$|是否|能否/i;
const HAS_QUESTION_WORD = /^(?:who|what|when|where|which|how)\b/i;
/** The usual sides of a subject. A question that names one has chosen its scope. */
const ASPECT =
  /\b(?:treatments?|therapy|drugs|symptoms|diagnosis|prevention|causes|prognosis|prevalence|screening|biomarkers|history|costs?|safety)\b|治[療疗]|症[狀状]|[診诊][斷断]|[預预]防|病因|[歷历]史/i;
const ASKS_ABOUT_NOW =
  /^(?:who|what|when|where|which|how)\b.*\b(?:current(?:ly)?|last time|now|today)\b|目前|[現现]在/i;

/** Beside one other word, these name a whole field. */
const FIELD =
  /^(?:governance|polic(?:y|ies)|ethics|regulation|management|education|learning|intelligence|technolog(?:y|ies)|industry|economy|health|care|science|change|energy|security|sustainability|innovation|media|disease|\p{sc=Han}+)$/iu;
/** A superlative needs a measure or a place, and a pronoun something to stand for. */
const LEAVES_OPEN =
  /\b(?:best|top|worst|popular|(?<=the )most|(?:bigg|larg|long|high|fast|great)est)\b|\b(?:they|he|she|it|this)\b/i;
const ASKS_FOR_A_FACT = /^(?:who|what|when|where)\b(?!.*\b(?:should|can)\b)/i;

const INSTRUMENT =
  /\b(?:act|bill|law|directive|constitution|ministry|supreme court|central bank)\b|法案|[條条]例|[憲宪]法|基本法|央行|最高法院|(?<=\p{sc=Han}{2})(?:保護法|保护法|基準法|安全法|管理法)/iu;
const CONDUCT = "polic(?:y|ies)|administration|government|presidency|reforms?|record|legacy|diplomacy|doctrine|agenda";
const OFFICE_HOLDER = new RegExp(
  `(\\p{Lu}[\\p{L}-]+)['’]s? (?:[\\w-]+ ){0,3}(?:${CONDUCT})\\b|(?:${CONDUCT}) (?:of|under) (\\p{Lu}[\\p{L}-]+)|^([${SURNAMES}]\\p{sc=Han}(?![市縣县省區区灣湾國国])\\p{sc=Han}|\\p{sc=Han}{2,4}(?=[總总][統统理]|首相|市[長长]))\\p{sc=Han}{0,2}?(?:的|政府|任[內内]).{0,6}(?:政策|路[線线]|[施執执]政|政[績绩]|改革|外交)`,
  "u",
);

/** The words that narrow a question. */
export const conceptsOf = (text: string): string[] =>
  subjectWords(text.replace(REQUEST, " ")).filter((word) => !GENERAL.test(word));

/** Whether the text sets one concept against another, as "statins and dementia" does. */
const relates = (text: string, concepts: readonly string[]): boolean =>
  /\b(?:and|for|in|on|after|versus|vs|with|affects?)\b|[與与和對对]/i.test(
    text.slice(text.indexOf(concepts[0] ?? "") + (concepts[0]?.length ?? 0), text.lastIndexOf(concepts.at(-1) ?? "")),
  );

function timeCue(question: string, concepts: number): Cue | undefined {
  if (concepts > 5) return undefined;
  if (ASKS_ABOUT_NOW.test(question)) return { type: "time", reason: "vague-period" };
  const holder = OFFICE_HOLDER.exec(question);
  const isPerson = holder && jurisdictionsIn(holder.slice(1).join("")).length === 0;
  return isPerson ? { type: "time", reason: "office-holder" } : undefined;
}

function entityCue(text: string, concepts: readonly string[], isNarrowed: boolean): Cue | undefined {
  if (concepts.length <= 4 && INSTRUMENT.test(text) && jurisdictionsIn(text).length === 0) {
    return { type: "entity", reason: "no-jurisdiction" };
  }
  const isAlone = concepts.length === 1 && subjectWords(text.replace(REQUEST, " ")).length === 1;
  // In "Who founded Columbia?" nothing tells one bearer of the name from another.
  const isShort =
    ASKS_FOR_A_FACT.test(text) &&
    !ASPECT.test(text) &&
    !/["“\d]/.test(text) &&
    (/^who/i.test(text) || namesIn(text).some((name) => /\p{Ll}/u.test(name))) &&
    concepts.length <= 3 &&
    !relates(text, concepts);
  return (isAlone || isShort) && !isNarrowed ? { type: "entity", reason: "namesakes" } : undefined;
}

function isBroad(text: string, concepts: readonly string[]): boolean {
  if (concepts.length <= 1) return true;
  if (ASPECT.test(text) || relates(text, concepts)) return false;
  if (concepts.length <= 4 && LEAVES_OPEN.test(text)) return true;
  return concepts.length === 2 && !HAS_QUESTION_WORD.test(text) && concepts.some((word) => FIELD.test(word));
}

/** Looks for each kind of ambiguity on its own, in the wording alone. The most pressing comes first. */
export function findCues(question: string): Cue[] {
  const time = parseTimeExpression(question);
  const text = time?.rest ?? question;
  const concepts = conceptsOf(text);
  const isOpen = !IS_CLOSED.test(text);
  // A period, or a relation between two things, is as good as a third concept.
  const isNarrowed =
    (time !== undefined && time.confidence > CONFIDENT) || (concepts.length === 2 && relates(text, concepts));
  const cues: Record<Ambiguity, Cue | false | undefined> = {
    time: time
      ? time.confidence <= CONFIDENT && { type: "time", reason: "vague-period" }
      : isOpen && timeCue(question, concepts.length),
    entity: isOpen && entityCue(text, concepts, isNarrowed),
    scope: isOpen && !isNarrowed && isBroad(text, concepts) && { type: "scope", reason: "few-concepts" },
  };
  return [cues.time, cues.entity, cues.scope].filter((cue) => typeof cue === "object");
}
