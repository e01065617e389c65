// Whether a row's quantity counts the thing that is priced: 36 chairs, and not 300 guests for toilets.
import { isBareCount } from '../estimate/units';
import type { Range } from '../evidence/markdown';
import { fold } from '../text/fold';
import { words } from '../text/patterns';
import { singular } from '../text/stem';

/** "Chair hire" is about chairs. A word that is missing here only costs a click. */
const SERVICES = new Set(words('hire rental purchase supply installation replacement printing'));
/** A row may be named for these, while its price is that of one thing inside. */
const CONTAINERS = new Set(words('box case pack pallet carton crate bag bundle set lot roll'));
const AFTER_HEAD = /[,(:]| [-–—] | (?:for|with|of|in|at|from) /;
/** Up to two small words stand between a thing and its price: "chairs are just £14". */
const BEFORE_PRICE = /(?: (?:are|is|costs?|at|for|from|just|only|about|around)){1,2} ?$/;
/** "Toilets for 100 wedding guests" are no guests. */
const LEADS_AWAY = /^(?:for|of|per|with|to|\d+|\p{L}+ing)$/u;

export const nounsOf = (text: string): string[] =>
  (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).map(singular);

/** The word that says what a name is of: the chair of "Dining chair hire (oak)". */
function headOf(name: string): string | undefined {
  const [head = ''] = fold(name).split(AFTER_HEAD);
  return nounsOf(head).findLast((word) => !SERVICES.has(word) && !/\d/.test(word));
}

/** What stands right before a price, as the chairs of "Acme sells chairs at £14". */
function subjectOf(quote: string, at: Range): string | undefined {
  const before = fold(quote.slice(0, at.start)).trimEnd();
  if (!BEFORE_PRICE.test(before)) return undefined;
  const nouns = nounsOf(before.replace(BEFORE_PRICE, ''));
  return nouns.slice(-4, -1).some((word) => LEADS_AWAY.test(word)) ? undefined : nouns.at(-1);
}

/** Whether a word is what a quantity counts. A bare one counts what its row is named for. */
export function isCountedBy(unit: string, names: readonly string[], word: string): boolean {
  const things = isBareCount(unit) ? names.map(headOf) : nounsOf(unit).slice(-1);
  return things.includes(singular(fold(word)));
}

/** `names` are those of the row, and of what it is an option of. */
export function countsPricedThing(
  unit: string,
  names: readonly string[],
  quote: string,
  at: Range,
): boolean {
  if (isBareCount(unit)) return true;
  const thing = nounsOf(unit).at(-1) ?? '';
  if (subjectOf(quote, at) === thing) return true;
  if (CONTAINERS.has(thing) && !nounsOf(quote).includes(thing)) return false;
  return names.some((name) => headOf(name) === thing);
}

export const isPlural = (name: string): boolean => {
  const head = headOf(name);
  return (
    head !== undefined &&
    !fold(name)
      .split(/[^\p{L}\p{N}]+/u)
      .includes(head)
  );
};
