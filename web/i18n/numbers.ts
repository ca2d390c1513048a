export function numberFormats(locale: string) {
  const percent = new Intl.NumberFormat(locale, { style: 'percent', maximumSignificantDigits: 3 });
  return {
    count: new Intl.NumberFormat(locale).format as (value: number) => string,
    compact: new Intl.NumberFormat(locale, { notation: 'compact' }).format as (value: number) => string,
    /** Never rounds a chance to a certainty, either way. */
    percent(chance: number): string {
      if (chance > 0 && chance < 1e-6) return chance.toExponential(1);
      return chance > 0.9994 && chance < 1 - 1e-9 ? `> ${percent.format(0.999)}` : percent.format(chance);
    },
  };
}
