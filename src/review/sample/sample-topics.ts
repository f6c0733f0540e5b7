// The parts from which the fictional sample's records are put together. Nothing here reports a real study.

export interface SampleTopic {
  count: number;
  venues: string[];
  /** Each with a sentence that describes it, and its keyword. */
  subjects: [name: string, description: string, keyword: string][];
  outcomes: string[];
  settings: string[];
  backgrounds: string[];
}

const PRACTICES = [
  "general practice",
  "primary care clinics",
  "rural family practices",
  "out-of-hours services",
  "urgent care centres",
  "community health centres",
  "paediatric primary care",
];

/** The first topic is the one that the sample's question is about. */
export const SAMPLE_TOPICS: SampleTopic[] = [
  {
    count: 64,
    venues: ["Primary Care", "Behavioural Medicine", "Antimicrobial Stewardship", "Implementation Studies"],
    subjects: [
      [
        "peer comparison letters",
        "This nudge told high prescribers how they ranked among their peers.",
        "social norms",
      ],
      [
        "a commitment poster",
        "Doctors signed a public pledge, a low-cost behavioural nudge, and hung it in the consulting room.",
        "nudge",
      ],
      [
        "accountable justification",
        "The record system nudged clinicians to type a reason that their peers could read.",
        "behavioural economics",
      ],
      [
        "a shorter default course",
        "We changed the choice architecture of the order screen, so that the default was five days.",
        "choice architecture",
      ],
      [
        "social norm feedback",
        "Each physician received monthly feedback that set their rate beside that of similar peers.",
        "feedback",
      ],
      ["an on-screen nudge", "A prompt suggested alternatives to the clinician at the moment of ordering.", "nudge"],
      [
        "gain-framed messages",
        "Behavioural messages to doctors stressed what patients gain when nothing is dispensed.",
        "framing",
      ],
      [
        "a delayed-prescription default",
        "Clinicians were nudged towards a prescription to be filled only if symptoms lasted.",
        "default options",
      ],
    ],
    outcomes: [
      "antibiotic prescribing",
      "inappropriate antibiotic prescriptions",
      "antibiotic prescribing for sore throat",
      "broad-spectrum antibiotic use",
      "antimicrobial prescribing for cough",
    ],
    settings: PRACTICES,
    backgrounds: [
      "Clinicians often prescribe antibiotics for viral respiratory infections.",
      "Guidelines alone seldom change the prescribing behaviour of doctors.",
      "Insights from behavioural science may curb needless antibiotics without limiting choice.",
    ],
  },
  {
    count: 90,
    venues: ["Microbiology", "Infectious Diseases", "Genomic Epidemiology"],
    subjects: [
      ["plasmid transfer", "Isolates were sequenced and their plasmids typed.", "plasmids"],
      ["biofilm formation", "Strains were grown on catheter material and stained.", "biofilm"],
      ["efflux pump expression", "Gene expression was measured under rising drug concentrations.", "efflux"],
      ["phage treatment", "Lytic phages were tested against cultured strains.", "bacteriophages"],
      ["porin loss", "Outer membrane proteins were profiled by mass spectrometry.", "porins"],
    ],
    outcomes: ["antibiotic resistance", "carbapenem resistance", "antibiotic tolerance", "multidrug resistance"],
    settings: [
      "Klebsiella isolates",
      "Escherichia coli",
      "Pseudomonas cultures",
      "hospital wastewater",
      "Staphylococcus strains",
    ],
    backgrounds: [
      "Bacteria evade antibiotics by many mechanisms.",
      "Antibiotic resistance genes spread between species.",
    ],
  },
  {
    count: 60,
    venues: ["Veterinary Science", "Animal Husbandry"],
    subjects: [
      ["lower stocking density", "Pens were assigned to usual or reduced density.", "animal welfare"],
      ["probiotic feed", "Animals received a probiotic with their ration.", "probiotics"],
      ["herd vaccination", "Young stock were vaccinated before weaning.", "vaccination"],
      ["biosecurity audits", "Veterinarians inspected each farm twice a year.", "biosecurity"],
    ],
    outcomes: ["antibiotic use", "antibiotic residues", "veterinary antibiotic prescribing"],
    settings: ["pig farms", "dairy herds", "broiler flocks", "salmon farms", "veal calves"],
    backgrounds: [
      "Livestock receive large amounts of antibiotics.",
      "Farm antibiotics select for resistant bacteria in food.",
    ],
  },
  {
    count: 70,
    venues: ["Clinical Pharmacology", "Hospital Medicine", "Infectious Diseases"],
    subjects: [
      ["continuous infusion", "Plasma concentrations were sampled over 48 hours.", "pharmacokinetics"],
      ["an early oral switch", "Stable inpatients moved from intravenous to oral treatment.", "oral switch"],
      ["procalcitonin testing", "Treatment was stopped when the biomarker fell.", "biomarkers"],
      ["weight-based dosing", "Doses were adjusted to lean body weight and renal function.", "dosing"],
    ],
    outcomes: [
      "antibiotic exposure",
      "antibiotic toxicity",
      "days of antibiotic therapy",
      "clinical cure with antibiotics",
    ],
    settings: ["intensive care", "neonatal sepsis", "surgical wards", "bone infection", "ventilated adults"],
    backgrounds: [
      "The right antibiotic dose in severe illness is uncertain.",
      "Inpatients are often prescribed longer courses than they need.",
    ],
  },
  {
    count: 46,
    venues: ["Primary Care", "Pain and Addiction", "Ageing"],
    subjects: [
      ["pharmacist review", "A pharmacist went through each patient's medicines.", "medication review"],
      ["a tapering clinic", "Nurses supported a slow reduction in dose.", "deprescribing"],
      ["a monitoring register", "Dispensing data were linked across pharmacies.", "monitoring"],
    ],
    outcomes: ["opioid prescribing", "sedative prescribing", "long-term prescriptions"],
    settings: ["care homes", "chronic pain", "dental surgeries", ...PRACTICES.slice(0, 2)],
    backgrounds: ["Long-term prescribing of some medicines does more harm than good."],
  },
  {
    count: 30,
    venues: ["Behavioural Medicine", "Public Policy"],
    subjects: [
      ["an opt-out default", "This nudge enrolled people unless they declined.", "default options"],
      ["eye-level placement", "The choice architecture of the display was rearranged.", "choice architecture"],
      ["text reminders", "A short message nudged people on the day before.", "nudge"],
    ],
    outcomes: ["vegetable sales", "pension saving", "screening attendance", "stair use"],
    settings: ["workplace canteens", "universities", "city libraries", "small firms"],
    backgrounds: ["Small changes to how options are shown can shift everyday choices."],
  },
];

export const SAMPLE_DESIGNS = [
  "a cluster randomised trial",
  "an interrupted time series",
  "a cohort study",
  "a pilot study",
  "a controlled comparison",
];

export const SAMPLE_CHINESE: [title: string, abstract: string][] = [
  ["同儕比較回饋對基層醫師抗生素處方的影響", "基層診所每月收到同儕比較回饋。六個月後，抗生素處方率下降百分之九。"],
  ["預設選項與門診抗生素療程長度", "醫囑系統把預設療程改為五天。門診抗生素療程平均縮短一點四天。"],
  ["養豬場抗生素使用量調查", "本調查涵蓋四十座養豬場。降低飼養密度的豬場，抗生素使用量較少。"],
];
