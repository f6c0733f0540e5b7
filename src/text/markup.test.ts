import { expect, test } from "vitest";
import { stripMarkup, withoutMarkup } from "./markup.ts";

test.each([
  ["<h4>Results</h4>CO<sub>2</sub> fell (P<0.001) at age >65.", "Results: CO2 fell (P<0.001) at age >65."],
  ["&lt;i&gt;E. coli&lt;/i&gt; R&amp;amp;D", "E. coli R&D"],
  ['<jats:sec><jats:p>One.</jats:p>\n<jats:p id="b"><jats:italic>T</jats:italic>wo</jats:p></jats:sec>', "One. Two"],
  ["if a<b and c>d, or a <p value> AT&T", "if a<b and c>d, or a <p value> AT&T"],
])("%s", (text, plain) => expect(stripMarkup(text)).toBe(plain));

test.each([
  ["<p><b>Aim:</b> CO<sub>2</sub> &amp; pH.</p>\n<p>It fell (p<0.05).</p>", "Aim: CO2 & pH.\nIt fell (p<0.05)."],
  ["One.<br/>Two.", "One.\nTwo."],
  ["Where a<b>c,  p<0.05 and &amp; is typed.\n\nThe <p> tag.", undefined],
])("paragraphs are kept, and text that is not surely markup is left alone: %s", (text, plain = text) =>
  expect(withoutMarkup(text)).toBe(plain),
);
