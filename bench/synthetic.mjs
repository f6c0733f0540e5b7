// Made-up records with the statistics of real abstracts: Zipf-distributed words, topics that bring their own words and
// phrases together, a few large venues among many small ones, and more papers in recent years.

const FUNCTION_WORDS =
  `the of and in to a with for was were is that by on as from this are or be at an we these between not
  which than have has after their more been among also both but during it all may can no our other`.split(/\s+/);

const COMMON_WORDS =
  `patients study results treatment using data analysis clinical associated health risk group compared
  effects model based disease methods significant increased use high care studies effect levels factors time cells years
  age outcomes children response higher women activity control role system showed performance development evidence quality
  review trial trials patient adults social intervention interventions rate primary therapy research life cancer potential
  function measured population participants total reduced lower management changes randomized controlled design survey
  support test physical symptoms hospital cohort impact training behavior behaviour mental random randomised placebo
  blind double screening education community prevalence questionnaire follow up`.split(/\s+/);

/** The words and phrases of each topic, most used first. */
export const TOPICS = [
  "smartphone, addiction, mobile phone, smartphones, problematic use, internet, addictive, screen time, social media, dependence, gaming, compulsive, nomophobia, overuse",
  "adolescents, students, adolescent, young people, school, youth, college, teenagers, adolescence, undergraduate, pupils, young adults",
  "depression, anxiety, stress, sleep, mental health, depressive, quality of life, insomnia, loneliness, wellbeing, distress, mood",
  "diabetes, insulin, glucose, obesity, diabetic, weight loss, metformin, body mass index, glycaemic, glycemic, overweight",
  "exercise, physical activity, walking, fitness, sedentary, aerobic, resistance training, sport, exercises, yoga",
  "prescribing, physicians, antibiotic, nudge, doctors, prescription, feedback, primary care, choice architecture, nudging, clinicians, reminders",
  "tumor, chemotherapy, survival, breast cancer, tumour, metastasis, radiotherapy, carcinoma, oncology, biopsy",
  "machine learning, algorithm, neural network, prediction, classifier, deep learning, accuracy, language model, artificial intelligence",
  "infection, vaccine, virus, vaccination, antibody, pandemic, influenza, immunity, transmission, outbreak",
  "stroke, hypertension, blood pressure, heart failure, cardiac, mortality, coronary, statin, atrial fibrillation",
].map((words) => words.split(", "));

const VOCABULARY_SIZE = 500_000;
const TOPIC_COUNT = 60;
const SYMBOLS = ["≥", "±", "β", "–", "µg", "naïve", "°C"];

/** Numbers from 0 up to 1, the same for the same seed (mulberry32). */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A different pronounceable word for each number. */
function madeUpWord(number) {
  let word = "";
  for (let rest = number + 90; rest > 0; rest = Math.floor(rest / 90)) {
    word += "bcdfghklmnprstvwxz"[rest % 18] + "aeiou"[Math.floor((rest % 90) / 18)];
  }
  return word + ["n", "l", "tion", "ic", "s", "ed", "ing"][number % 7];
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Yields `count` records with the ids s0, s1 and so on. A smaller count gives the start of the same series. */
export function* syntheticRecords(count, { seed = 1 } = {}) {
  const random = seededRandom(seed);
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  // Rank r is drawn in proportion to 1 / (r + offset).
  const zipf = (size, offset = 2) => Math.floor(offset * ((size + offset) / offset) ** random() - offset);
  const pick = (items, offset) => items[zipf(items.length, offset)];

  const vocabulary = [...COMMON_WORDS, ...Array.from({ length: VOCABULARY_SIZE }, (_, rank) => madeUpWord(rank))];
  const madeUpTopic = () => Array.from({ length: 14 }, () => vocabulary[between(500, 20_000)]);
  const topics = Array.from(
    { length: TOPIC_COUNT },
    (_, rank) => (rank % 2 === 0 && TOPICS[rank / 2]) || madeUpTopic(),
  );

  for (let index = 0; index < count; index++) {
    const own = [pick(topics, 12), pick(topics, 12), pick(topics, 12)];
    const words = (length, topical) => {
      let text = "";
      for (let place = 0; place < length; place++) {
        const draw = random();
        if (place > 0) text += " ";
        if (draw < topical) text += pick(pick(own, 1));
        else if (draw < topical + 0.36) text += pick(FUNCTION_WORDS, 1.5);
        else if (draw < 0.97) text += pick(vocabulary, 25);
        else text += draw < 0.998 ? zipf(2000) : pick(SYMBOLS);
      }
      return capitalised(text);
    };
    const name = () => `${capitalised(madeUpWord(zipf(200_000, 50)))}, ${"ABCDEFGHJKLMNPRSTW"[between(0, 17)]}.`;
    yield {
      id: `s${index}`,
      title: words(between(7, 16), 0.2),
      abstract: Array.from({ length: between(5, 12) }, () => `${words(between(12, 30), 0.05)}.`).join(" "),
      authors: Array.from({ length: between(1, 6) }, name),
      year: 2025 - Math.min(55, Math.floor(-9 * Math.log(1 - random()))),
      venue: `Journal of ${capitalised(madeUpWord(zipf(8000, 10)))}`,
      doi: `10.5555/synthetic.${seed}.${index}`,
      type: random() < 0.9 ? "article" : "preprint",
      keywords: Array.from({ length: between(1, 5) }, () => pick(pick(own, 1))),
    };
  }
}

/** The same records as arrays of `size`, as `libraries.add` takes them. */
export async function* syntheticBatches(count, { size = 1000, ...options } = {}) {
  let batch = [];
  for (const record of syntheticRecords(count, options)) {
    if (batch.push(record) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
