/** Parts of words that British and American English spell differently, each with where it must stand. */
const SPELLINGS: readonly (readonly [british: RegExp, american: RegExp, swap: readonly [string, string]])[] = [
  [
    /(?<=^(?:tum|behavi|lab|col|od|neighb|flav))our/,
    /(?<=^(?:tum|behavi|lab|col|od|neighb|flav))or(?=$|s$|al$|hood|\*)/,
    ["our", "or"],
  ],
  [
    /(?<=^(?:p|orthop|gyn|an|isch|leuk|c|hypoglyc|hyperglyc|glyc|septic|h|))ae(?=diatr|dic|colog|mi[ac]|sthe|sarean|m[ao]|tiolog)/,
    /(?<=^(?:p(?=edia)|orthop|gyn|an|isch|leuk|c(?=esarean)|hypoglyc|hyperglyc|glyc|septic|h(?=em[ao])|(?=etiol)))e(?=diatr|dic|colog|mi[ac]|sthe|sarean|m[ao]|tiolog)/,
    ["ae", "e"],
  ],
  [
    /(?<=^(?:diarrh|apn|dyspn|amenorrh|c(?=oeliac)|))oe(?=a|dema|sophag|strogen|liac)/,
    /(?<=^(?:diarrh|apn|dyspn|amenorrh))e(?=a)|^e(?=dema|sophag|strogen)|(?<=^c)e(?=liac)/,
    ["oe", "e"],
  ],
  [
    /(?<=^(?:random|hospital|immun|organ|util|catheter|somat|vascular|mobil|sensit))is(?=e|ation|ing)/,
    /(?<=^(?:random|hospital|immun|organ|util|catheter|somat|vascular|mobil|sensit))iz(?=e|ation|ing)/,
    ["is", "iz"],
  ],
];

/** The word as the other side of the Atlantic spells it, for common words of research. */
export function otherSpelling(word: string): string | undefined {
  for (const [british, american, [inBritain, inAmerica]] of SPELLINGS) {
    if (british.test(word)) return word.replace(british, inAmerica);
    if (american.test(word)) return word.replace(american, inBritain);
  }
  return undefined;
}

const IRREGULAR =
  "child children|woman women|man men|mouse mice|foot feet|tooth teeth|baby babies|injury injuries|therapy therapies|policy policies|family families|metastasis metastases";
const REGULAR =
  "adolescent|adult|infant|newborn|neonate|teenager|student|patient|parent|caregiver|nurse|physician|doctor|worker|hospital|school|tumor|tumour|neoplasm|fracture|ulcer|wound|vaccine|antibiotic|intervention|disorder|infection";

/** Nouns that authors use about as often in the plural. */
export const PLURALS: ReadonlyMap<string, string> = new Map([
  ...IRREGULAR.split("|").map((pair): [string, string] => [
    pair.slice(0, pair.indexOf(" ")),
    pair.slice(pair.indexOf(" ") + 1),
  ]),
  ...REGULAR.split("|").map((noun): [string, string] => [noun, `${noun}s`]),
]);

const MISSPELT =
  "abdominal abdomenal|adolescent adolecent adolesent adolescant|alzheimer alzeimer alzhiemer altzheimer|arrhythmia arrythmia arhythmia|assessment assesment|asthma athsma astma|behaviour behavour|cholesterol cholestrol|cognitive cognative congnitive|controlled controled|diabetes diabetis diabeties|diarrhoea diarhoea diarrohea|disease desease diesease|effectiveness effectivness|exercise excercise exersise|haemorrhage haemorrage haemorhage|hemorrhage hemorrage hemorhage|inflammation inflamation|inflammatory inflamatory|intervention intervension intevention|management managment|occurrence occurence|ophthalmology opthalmology|ophthalmic opthalmic|pneumonia pnuemonia pneumonea|pregnancy pregancy pregnacy|prevalence prevalance prevelance|psychology pyschology|psychotherapy pyschotherapy psycotherapy|questionnaire questionaire|randomized randomzied radomized|rehabilitation rehabilition rehabiliation|schizophrenia schizophenia scizophrenia|syndrome syndrom|treatment treatement treament|vaccination vacination";

/** Frequent slips, each with the word that was meant. */
export const CORRECTIONS: ReadonlyMap<string, string> = new Map(
  MISSPELT.split("|").flatMap((entry) => {
    const [word = "", ...slips] = entry.split(" ");
    return slips.map((slip): [string, string] => [slip, word]);
  }),
);
