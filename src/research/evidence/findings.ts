import type { Reading, Sentence } from "./reading.ts";

/** These open a section even where an export has dropped the colon. The others also begin names: "Design Thinking". */
const PLAIN_LABEL = "(?:Background|Introduction|Objective|Aim|Purpose|Method|Result|Finding|Discussion|Conclusion)s?";
const LABEL =
  `(?:${PLAIN_LABEL}|(?:Abstract|Summary|Context|Importance|Rationale|Goal|Methodology|Material|Design|Setting|Participant|` +
  "Patient|Subject|Intervention|Measurement|Measure|Outcome|Interpretation|Significance|Implication|Relevance|Limitation)s?)";
const LABEL_WORD = `(?:${LABEL}|Main|Principal|Key|Study|Research|Authors['’])`;
const LABELS = `(?:${LABEL_WORD}(?:,? and |,? | ?[&/] ?)){0,4}${LABEL}`;

const LABEL_FORMS = [
  new RegExp(`^${LABELS}(?: ?[:：]|\\.(?!\\S)| [-–—] )\\s*`, "i"),
  new RegExp(`^${LABELS.toUpperCase()}(?:$| +(?![a-z]+\\b))`),
  new RegExp(`^(?:${LABEL} and )?${PLAIN_LABEL} +(?=[A-Z][a-z]|A [a-z])`),
  /^[【[]?(?:背景|目的|方法|[結结][果論论])[:：】\]] */,
];
const OF_RESULTS = /result|finding|conclu|interpret|discuss|signific|[結结][果論论]/i;

const labelOf = (text: string): string => LABEL_FORMS.map((form) => form.exec(text)?.[0]).find(Boolean) ?? "";

/** A sentence of an abstract without the label of its section, such as "Results:". */
export const withoutLabel = (text: string): string => text.slice(labelOf(text).length);

const CUES: [pattern: RegExp, worth: number][] = [
  [
    /\b(?:we (?:\w+ )?(?:show|found|find|demonstrate|report|conclude|identif)|(?:results?|findings|data|analys[ie]s) (?:\w+ )?(?:show|suggest|indicate|demonstrate|reveal)|was found|(?:associated|correlated) with|significant)|[發发][現现]|[顯显][示著]/i,
    0.12,
  ],
  [
    /\b(?:increas|decreas|reduc|improv|higher|lower|greater|worse|poorer|inhibit|induc|promot|prevent|protect|enhanc|impair|requir|caus|result(?:ed|s) in|le(?:d|ads) to|no difference|did not)|增加|降低|[減减]少|提高|改善/i,
    0.08,
  ],
  [/\d ?%|\bp ?[<=]|\bCI\b/i, 0.08],
  // Aims and open questions
  [
    /^to \w+|\b(?:whether|aim(?:s|ed)?\b|sought|(?:purpose|objective|goal) of (?:this|the)|(?:we|study|paper|review|article) (?:\w+ )?(?:investigate|examine|explore|assesse[sd]|tested|evaluate|studied|hypothesi[sz]e)|unclear|unknown|poorly understood|little is known|(?:further|future|more) (?:research|stud))|©|\?$|旨在|探[討讨]/i,
    -0.3,
  ],
  // Methods
  [
    /\b(?:(?:was|were) (?:\w+ly |also )?(?:assessed|measured|used|recruited|enrolled|included|collected|conducted|performed|analy[sz]ed|calculated|assigned|randomi[sz]ed|evaluated|examined|investigated|discussed|compared|searched|administered|applied|selected|studied|tested)|we (?:\w+ly )?(?:used|conducted|performed|searched|measured|recruited|enrolled|included|compared|review|discuss)|(?:sample|study) (?:comprised|consisted|included))|[採采]用|[問问]卷/i,
    -0.3,
  ],
  // Quoted alone, these leave the reader to guess their subject.
  [/^(?:these|this|it|they)\b(?! (?:study|results|findings|data|was found)\b)/i, -0.15],
];

const known = new WeakMap<Reading, Map<Sentence["terms"], number>>();

/** Above 0 where a sentence of a record reads like a finding, and below where like its background, aim or method. */
export function findingScore(reading: Reading, { terms }: Sentence): number {
  let scores = known.get(reading);
  if (!scores) {
    let section = 0;
    scores = new Map(
      reading.sentences.map((sentence, index, all) => {
        const label = labelOf(sentence.text);
        if (label) section = OF_RESULTS.test(label) ? 0.15 : -0.15;
        const text = sentence.text.slice(label.length);
        const cued = CUES.reduce((sum, [pattern, worth]) => sum + (pattern.test(text) ? worth : 0), 0);
        return [sentence.terms, section + cued + (0.1 * index) / all.length];
      }),
    );
    known.set(reading, scores);
  }
  return scores.get(terms) ?? 0;
}
