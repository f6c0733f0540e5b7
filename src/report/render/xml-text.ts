/** Without the characters that XML cannot hold even escaped, any one of which makes a whole file unreadable. */
export const xmlText = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
