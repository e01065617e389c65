import { isCountable } from '../common/numbers';

const DIGITS = 15;
/** Those that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LONGEST = 200;
/** An "x" is a sign only where it is no part of a word. */
export const SIGN = /([-+*/×÷()]|(?<!\p{L})x(?!\p{L}))/iu;
const DATE = /^\d{1,4}([-/])\d{1,2}\1\d{1,4}$/;

/** Keeps binary rounding, as in 0.1 + 0.2, out of a result. `toPrecision` is ten times slower. */
export function tidy(amount: number): number {
  const size = Math.abs(amount);
  if (size === 0 || size >= 1e14) return amount + 0;
  const scale = POWERS[DIGITS - 1 - Math.floor(Math.log10(size))];
  // Adding 0 takes the sign off -0.
  return scale ? Math.round(amount * scale) / scale + 0 : amount;
}

/**
 * The value of a sum such as "12*4.5" or "=(3 + 2) x 40", or `null` if the text is none. Dashes
 * alone make a range or a date, so they subtract only after "=" or beside another sign. Without
 * "=", a text is no sum if it holds what may be a range: a rising "100-120" or "80/90/120".
 */
export function evaluate(
  text: string,
  readOperand: (text: string) => number | null,
): number | null {
  const written = text.trim();
  const isSum = written.startsWith('=') || /[+*/×÷x]/i.test(written.slice(1));
  if (!isSum || written.length > LONGEST || DATE.test(written)) return null;
  const parts = written.replace(/^=/, '').split(SIGN);
  const tokens = parts.map((part) => part.trim()).filter(Boolean);
  if (tokens.length === 1 && !written.startsWith('=')) return null;
  const figureAt = (at: number): number =>
    (at in tokens ? readOperand(tokens[at] ?? '') : null) ?? Number.NaN;
  const rises = (at: number, sign: string): boolean =>
    tokens[at] === sign && figureAt(at - 1) < figureAt(at + 1);
  const isRange = (_: string, at: number): boolean =>
    rises(at, '-') || (rises(at, '/') && rises(at + 2, '/'));
  if (!written.startsWith('=') && tokens.some(isRange)) return null;
  let at = 0;

  const take = (signs: string): boolean => {
    const isThere = tokens[at]?.length === 1 && signs.includes(tokens[at] ?? '');
    if (isThere) at++;
    return isThere;
  };

  function factor(): number {
    if (take('-')) return -factor();
    if (!take('(')) return readOperand(tokens[at++] ?? '') ?? Number.NaN;
    const inner = sum();
    return take(')') ? inner : Number.NaN;
  }

  function product(): number {
    let value = factor();
    for (;;) {
      if (take('*×xX')) value *= factor();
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
  return at === tokens.length && isCountable(value) ? tidy(value) : null;
}
