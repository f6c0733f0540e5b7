import type { Sentence } from "../evidence/reading.ts";

const SECTION =
  /^(?:[A-Z][A-Z ,&/]{5,}\b|(?:Background|Objectives?|Aims?|Purpose|Methods?|Design|Setting|Results?|Findings|Conclusions?|Interpretation):|(?:背景|目的|方法|[結结][果論论])[:：])/;
const OF_RESULTS = /result|finding|conclu|interpret|[結结][果論论]/i;

const CUES: [pattern: RegExp, worth: number][] = [
  [
    /\b(?:we (?:\w+ )?(?:show|found|find|demonstrate|report|conclude|identif)|(?:results?|findings|data) (?:\w+ )?(?:show|suggest|indicate|demonstrate|reveal)|associated with|significant)|[發发][現现]|[顯显][示著]/i,
    0.12,
  ],
  [
    /\b(?:increas|decreas|reduc|improv|higher|lower|greater|inhibit|induc|promot|prevent|protect|enhanc|impair|requir|caus|result(?:ed|s) in|le(?:d|ads) to|no difference|did not)|增加|降低|[減减]少|提高|改善/i,
    0.08,
  ],
  [/\d ?%|\bp ?[<=]|\bCI\b/i, 0.08],
  [
    /^to \w+|\b(?:whether|aim(?:s|ed)?\b|sought|we (?:\w+ )?(?:investigate|examine|assessed|tested|evaluated|studied|hypothesi[sz]e)|unclear|unknown|poorly understood|little is known)|©|\?$|旨在|探[討讨]/i,
    -0.22,
  ],
];

/** How much each sentence of an abstract reads like a finding, and not like its background, aim or method. */
export function findingScores(sentences: readonly Sentence[]): Map<string, number> {
  let section = 0;
  return new Map(
    sentences.map(({ text }, index) => {
      const heading = SECTION.exec(text)?.[0];
      if (heading) section = OF_RESULTS.test(heading) ? 0.15 : -0.15;
      const cued = CUES.reduce((sum, [pattern, worth]) => sum + (pattern.test(text) ? worth : 0), 0);
      return [text, section + cued + (0.14 * index) / sentences.length];
    }),
  );
}
