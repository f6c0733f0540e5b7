interface CitingClaim {
  kind: "quotation" | "finding" | "conflict" | "against-premise";
  theme?: string | undefined;
  citations: readonly { id: string }[];
}

export interface ClaimSection<Claim> {
  heading: "findings" | "quotations" | "conflict" | "against-premise";
  /** Claims with no theme come last. They need a heading only when some others have a theme. */
  themes: { theme: string | undefined; claims: Claim[] }[];
}

export const citedBy = ({ citations }: CitingClaim): string[] => [...new Set(citations.map(({ id }) => id))];

/** A brief's claims as every rendering arranges them, and the cited ids in the order in which the reader meets them. */
export function inReadingOrder<Claim extends CitingClaim>(all: readonly Claim[]) {
  const main = all.filter(({ kind }) => kind === "quotation" || kind === "finding");
  const named = [...new Set(main.flatMap(({ theme }) => theme ?? []))];
  const arranged: ClaimSection<Claim>[] = [
    {
      heading: main.some(({ kind }) => kind === "finding") ? "findings" : "quotations",
      themes: [...named, undefined].map((theme) => ({ theme, claims: main.filter((claim) => claim.theme === theme) })),
    },
    ...(["conflict", "against-premise"] as const).map((heading) => ({
      heading,
      themes: [{ theme: undefined, claims: all.filter(({ kind }) => kind === heading) }],
    })),
  ];
  const sections = arranged
    .map(({ heading, themes }) => ({ heading, themes: themes.filter(({ claims }) => claims.length > 0) }))
    .filter(({ themes }) => themes.length > 0);
  const claims = sections.flatMap(({ themes }) => themes.flatMap((each) => each.claims));
  return { sections, claims, cited: [...new Set(claims.flatMap(citedBy))] };
}
