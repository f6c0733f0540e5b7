const files = import.meta.glob<Record<string, string>>("./phrases/*.json", { eager: true, import: "default" });

/** What the server says, by its English. */
export const chinesePhrases = new Map(Object.values(files).flatMap((file) => Object.entries(file)));
