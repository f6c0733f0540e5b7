import type { ReactNode } from "react";
import { t } from "../messages/common.ts";
import { Icon } from "./icon.tsx";

/** A link to another site. An address that is not http(s) is never made a link. */
export function ExternalLink({ href, children }: { href: string | null | undefined; children: ReactNode }) {
  if (!href || !/^https?:\/\//i.test(href)) return null;
  return (
    <a className="external" href={href} target="_blank" rel="noreferrer">
      {children}
      <Icon name="external" />
      <span className="visually-hidden">{t.newTab}</span>
    </a>
  );
}

/** Text to be read exactly, such as a query. It scrolls when long, so the keyboard can reach it. */
export const Code = ({ children }: { children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
  <pre className="code" tabIndex={0}>
    {children}
  </pre>
);

/** Marks whole words and phrases, in any letter case. Chinese has no spaces, so there a term matches anywhere. */
export function Highlight({ text, terms }: { text: string; terms: readonly string[] }) {
  if (terms.length === 0) return text;
  const letter = String.raw`[[\p{L}\p{N}]--\p{sc=Han}]`;
  const patterns = terms
    .toSorted((a, b) => b.length - a.length)
    .map((term) => {
      const words = term.split(/[^\p{L}\p{N}]+/u).join(String.raw`[^\p{L}\p{N}]*`);
      return /\p{sc=Han}/u.test(term) ? words : `(?<!${letter})${words}(?!${letter})`;
    });
  const pieces = text.split(new RegExp(`(${patterns.join("|")})`, "iv"));
  // biome-ignore lint/suspicious/noArrayIndexKey: a piece has only its place
  return pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece));
}
