const ENGLISH = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const CHINESE_DIGITS = "零一二三四五六七八九";
const CHINESE_UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

export const ENGLISH_NUMERAL = `(?:(?:${TENS.join("|")})(?:[- ](?:${ENGLISH.slice(1, 10).join("|")}))?|${ENGLISH.join("|")})\\b`;
export const CHINESE_NUMERAL = `[${CHINESE_DIGITS}〇兩两十百千]+`;

/** The value of "25", "twenty-five", "二十五" or "二〇二四". */
export function numeralValue(numeral: string): number {
  if (/^\d/.test(numeral)) return Number(numeral);
  if (/^[a-z]/i.test(numeral)) {
    const value = (word: string) => (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : ENGLISH.indexOf(word));
    return numeral
      .toLowerCase()
      .split(/[- ]/)
      .reduce((sum, word) => sum + value(word), 0);
  }
  let [total, digits] = [0, 0];
  for (const character of numeral.replace(/[兩两]/g, "二").replaceAll("〇", "零")) {
    const unit = CHINESE_UNITS[character];
    if (unit) [total, digits] = [total + (digits || 1) * unit, 0];
    else digits = digits * 10 + CHINESE_DIGITS.indexOf(character);
  }
  return total + digits;
}
