import { expect, test } from "vitest";
import { stripMarkup } from "./markup.ts";

test.each([
  ["<h4>Results</h4>CO<sub>2</sub> fell (P<0.001) at age >65.", "Results: CO2 fell (P<0.001) at age >65."],
  ["&lt;i&gt;E. coli&lt;/i&gt; R&amp;amp;D", "E. coli R&D"],
  ['<jats:sec><jats:p>One.</jats:p>\n<jats:p id="b"><jats:italic>T</jats:italic>wo</jats:p></jats:sec>', "One. Two"],
  ["if a<b and c>d, or a <p value> AT&T", "if a<b and c>d, or a <p value> AT&T"],
])("%s", (text, plain) => expect(stripMarkup(text)).toBe(plain));

test("an exponent does not run into its number", () => {
  expect(stripMarkup("5×10<sup>6</sup> cells, 10<jats:sup>−3</jats:sup> M, Ca<sup>2+</sup>, 2<sup>nd</sup>")).toBe(
    "5×10^6 cells, 10^−3 M, Ca2+, 2nd",
  );
});
