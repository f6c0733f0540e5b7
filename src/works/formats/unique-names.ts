/** Gives each name back as it is the first time, and after that as "name-2", "name-3" and so on. */
export function uniqueNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let count = uses.get(name) ?? 0;
    let unique = name;
    while (uses.has(unique)) unique = `${name}-${++count}`;
    if (count > 0) uses.set(name, count);
    // A copy, because a slice would keep in memory the whole chunk of the file that it was cut from.
    uses.set(` ${unique}`.slice(1), 1);
    return unique;
  };
}
