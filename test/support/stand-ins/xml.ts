const escapeXml = (text) => String(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** An element with escaped text, or nothing when there is no text. */
export const element = (name, text, attributes = "") =>
  text === undefined ? "" : `<${name}${attributes && ` ${attributes}`}>${escapeXml(text)}</${name}>`;
