const FILLER = `cohort adults outcome analysis sample survey model baseline clinic trend measure report review method
  region season group level rate effect change period site value score`.split(/\s+/);

/** Records about one subject, with its `words` in turn in each title and abstract, among words common to all subjects. */
export const topical = (prefix, count, words, extra = (_n) => ({})) =>
  Array.from({ length: count }, (_, n) => {
    const own = (step) => words[(n * (step + 1) + step) % words.length];
    const filler = (step) => FILLER[(n * 7 + step * step + Math.floor(n / 5) * step) % FILLER.length];
    return {
      id: `${prefix}${n}`,
      title: `${words[0]} ${own(1)} ${filler(1)} ${own(2)} ${prefix}${n}`,
      abstract: `${[3, 4, 5, 6, 7].map((step) => `${own(step)} ${filler(step)}`).join(" and ")}. About ${words.slice(0, 2).join(" ")}.`,
      year: 2000 + (n % 24),
      doi: `10.5555/${prefix}.${n}`,
      ...extra(n),
    };
  });

export const DIET = ["gout", "diet", "purine", "seafood", "fructose", "cherries", "dairy"];
export const SURGERY = ["gout", "surgery", "tophus", "excision", "wound", "anaesthesia", "graft"];
export const IMAGING = ["gout", "ultrasound", "tomography", "scanner", "contrast", "radiograph", "pixel"];

/** A search for "gout" finds all 460, of which the 60 about diet are relevant. */
export const goutRecords = () => [
  ...topical("d", 60, DIET),
  ...topical("s", 200, SURGERY),
  ...topical("i", 200, IMAGING),
];
