/** The ways in which PRISMA 2020 says that records are identified. `other` is its "etc.", such as hand searching. */
export const ROUTES = ["database", "register", "website", "organisation", "citations", "other"] as const;
export type Route = (typeof ROUTES)[number];

export const isOtherMethod = (route: Route): boolean => route !== "database" && route !== "register";
