/** Text in which Markdown finds no markup, provided that it does not begin a line. */
export const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|~$]|&(?=#?\w+;)/g, "\\$&");

/** A line that nothing at its start can turn into a heading or a list. */
export const guardLineStart = (line: string): string =>
  line.replace(/^[#+=-]/, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2");
