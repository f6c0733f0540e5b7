import { tidy } from "../reading/characters.ts";

/** MeSH's qualifiers by their two-letter codes, with some retired ones that published strategies still use. */
const QUALIFIERS =
  "aa analogs & derivatives|ab abnormalities|ad administration & dosage|ae adverse effects|ag agonists|ah anatomy & histology|ai antagonists & inhibitors|an analysis|bi biosynthesis|bl blood|bs blood supply|cf cerebrospinal fluid|ch chemistry|ci chemically induced|cl classification|cn congenital|co complications|cs chemical synthesis|ct contraindications|cy cytology|de drug effects|df deficiency|dg diagnostic imaging|dh diet therapy|di diagnosis|dt drug therapy|du diagnostic use|ec economics|ed education|eh ethnology|em embryology|en enzymology|ep epidemiology|es ethics|et etiology|gd growth & development|ge genetics|hi history|im immunology|in injuries|ip isolation & purification|ir innervation|is instrumentation|lj legislation & jurisprudence|ma manpower|me metabolism|mi microbiology|mo mortality|mt methods|nu nursing|og organization & administration|pa pathology|pc prevention & control|pd pharmacology|ph physiology|pk pharmacokinetics|po poisoning|pp physiopathology|ps parasitology|px psychology|py pathogenicity|ra radiography|re radiation effects|rh rehabilitation|ri radionuclide imaging|rt radiotherapy|sc secondary|sd supply & distribution|se secretion|sn statistics & numerical data|st standards|su surgery|td trends|th therapy|tm transmission|to toxicity|tr transplantation|tu therapeutic use|ul ultrastructure|ur urine|us ultrasonography|ut utilization|ve veterinary|vi virology";

const NAME_OF_CODE = new Map(QUALIFIERS.split("|").map((entry) => [entry.slice(0, 2), entry.slice(3)]));
const CODE_OF_NAME = new Map([...NAME_OF_CODE].map(([code, name]) => [name, code]));

export const SUBHEADINGS: readonly string[] = [...CODE_OF_NAME.keys()];

export const RETIRED_SUBHEADINGS: readonly string[] = "ct du ma ra ri se us ut"
  .split(" ")
  .map((code) => NAME_OF_CODE.get(code) ?? code);

/** The full name, from a code or a name in any spelling. An unknown one comes back in lower case. */
export function subheadingName(written: string): string {
  const text = tidy(written).toLowerCase();
  const withAmpersand = text.replace(" and ", " & ");
  return NAME_OF_CODE.get(text) ?? (CODE_OF_NAME.has(withAmpersand) ? withAmpersand : text);
}

export const subheadingCode = (name: string): string => CODE_OF_NAME.get(name) ?? name;

/** The publication types of MEDLINE that searches use. */
export const PUBLICATION_TYPES: readonly string[] =
  "adaptive clinical trial|address|autobiography|bibliography|biography|case reports|classical article|clinical conference|clinical study|clinical trial|clinical trial protocol|clinical trial, phase i|clinical trial, phase ii|clinical trial, phase iii|clinical trial, phase iv|comment|comparative study|congress|consensus development conference|consensus development conference, nih|controlled clinical trial|dataset|dictionary|directory|duplicate publication|editorial|english abstract|equivalence trial|evaluation study|festschrift|government publication|guideline|historical article|interview|introductory journal article|journal article|lecture|legal case|legislation|letter|meta-analysis|meta analysis|multicenter study|network meta-analysis|news|newspaper article|observational study|overall|patient education handout|personal narrative|portrait|practice guideline|pragmatic clinical trial|preprint|published erratum|randomized controlled trial|retracted publication|retraction of publication|review|scoping review|systematic review|technical report|twin study|validation study|video-audio media|webcast".split(
    "|",
  );
