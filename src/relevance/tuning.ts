/** The numbers that were chosen by measuring on labelled reviews. `bench/tuning.bench.mjs` cross-validates those that matter most. */
export const DEFAULT_TUNING = {
  /** A subject heading weighs this many times as much as an equally rare word. */
  headingWeight: 2.2,
  /** What the ranker pays for misplacing a relevant paper. The lower, the nearer it stays to their plain mean. */
  relevantCost: 0.3,
  /** The question counts as this much of a relevant paper. */
  questionShare: 0.5,
  /** All irrelevant examples together weigh this much of all relevant ones. */
  irrelevantShare: 0.25,
  /** A random sample stands in for irrelevant records, and weighs as much as this many judged ones. */
  sampleWorth: 30,
  /** This top share of the sample lends its words to the model, at this strength, halved after this many labels. */
  feedbackShare: 0.25,
  feedbackStrength: 1,
  feedbackHalfLife: 50,
  /** A record with this many terms is scored half by them, and half as one of which nothing is known. */
  fewTerms: 10,
  unknownScore: 0.8,
  /** Records to judge are spread evenly over this share of the ranking, from its top. */
  judgingDepth: 0.6,

  /** Before any evidence: the log-odds of relevance at an average score, and how fast they rise with the score. */
  levelMean: -4,
  levelDeviation: 1.5,
  slopeMean: 1.8,
  slopeDeviation: 0.45,
  /** The chance of relevance levels off either here or near 1. */
  lowCeiling: 0.5,
  /** After this many judgements, half as much rests on the known papers alone. */
  fewJudgements: 10,

  /** The recommended clause cuts a record whose chance of relevance is below this share of the average record's. */
  threshold: 0.22,
  /** How much less a clause dares when nothing is judged, and again when it must serve records outside the pool. */
  caution: 0.25,
  /** Terms are shortlisted by how far their records rise above this share of the average chance. */
  neutralWorth: 0.7,
  /** A term names a subject, and is not a mere turn of phrase, if titles hold it twice and in this share of its records. */
  titleShare: 0.05,
  /** Three shares of the records: what a term must gain, what it costs, and what keeping a relevant paper is worth. */
  leastGain: 0.0004,
  termOverhead: 0.006,
  relevantGain: 0.05,

  /** How far, on a log scale, an edit's loss strays from what the scores of its records predict. */
  editDeviation: 0.5,
  /** A uniform draw to this power, mostly near 0, is the share of relevant papers that are unlike all the known ones. */
  blindnessPower: 10,
};

export type Tuning = Readonly<typeof DEFAULT_TUNING>;
