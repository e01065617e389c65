const LONGEST = 200;
/** An "x" is a sign only where it is no part of a word. */
const SIGN = /([-+*/×÷()]|(?<!\p{L})x(?!\p{L}))/iu;
const DATE = /^\d{1,4}([-/])\d{1,2}\1\d{1,4}$/;

/** Keeps binary rounding, as in 0.1 + 0.2, out of a result. Whole cents are spared the slow way. */
export function tidy(amount: number): number {
  const isInCents = Math.abs(amount) < 1e12 && Math.round(amount * 100) / 100 === amount;
  // Adding 0 takes the sign off -0.
  return (isInCents ? amount : Number(amount.toPrecision(15))) + 0;
}

/**
 * The value of a sum such as "12*4.5" or "=(3 + 2) x 40", or `null` if the text is none. Dashes
 * alone make a range or a date, so they subtract only after "=" or beside another sign.
 */
export function evaluate(
  text: string,
  readOperand: (text: string) => number | null,
): number | null {
  const written = text.trim();
  const isSum = written.startsWith('=') || /[+*/×÷x]/i.test(written.slice(1));
  if (!isSum || written.length > LONGEST || DATE.test(written)) return null;
  const parts = written.replace(/^=/, '').split(SIGN);
  const tokens = parts.map((part) => part.trim().toLowerCase()).filter(Boolean);
  const originals = parts.map((part) => part.trim()).filter(Boolean);
  if (tokens.length === 1 && !written.startsWith('=')) return null;
  let at = 0;

  const take = (signs: string): boolean => {
    const isThere = tokens[at]?.length === 1 && signs.includes(tokens[at] ?? '');
    if (isThere) at++;
    return isThere;
  };

  function factor(): number {
    if (take('-')) return -factor();
    if (!take('(')) return readOperand(originals[at++] ?? '') ?? Number.NaN;
    const inner = sum();
    return take(')') ? inner : Number.NaN;
  }

  function product(): number {
    let value = factor();
    for (;;) {
      if (take('*×x')) value *= factor();
      else if (take('/÷')) value /= factor();
      else return value;
    }
  }

  function sum(): number {
    let value = product();
    for (;;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  const value = sum();
  return at === tokens.length && Number.isFinite(value) ? tidy(value) : null;
}
