// Whether a price includes tax. Only a closed form of words that is attached to the figure says so:
// anything else that a sentence says of tax leaves the basis unknown.
import type { Money } from '../fields/money';

/** The words around a price, as far as the prices beside it. */
export interface Surroundings {
  /** Empty after another price, whose words they may be. */
  readonly before: string;
  /** Since the price before, if there is one. */
  readonly leadIn: string;
  readonly figure: string;
  readonly after: string;
}

export const TAX_WORDS = String.raw`\b(?:tax(?:es)?|vat|[ghp]st|mwst|ust|(?:mehrwert|umsatz)steuer|tva|iva|btw|moms)\b`;
export const MENTIONS_TAX = new RegExp(TAX_WORDS, 'i');
const NOUN = `${TAX_WORDS}(?![ -](?:credit|incentive|rebate|relief|break|deduct))`;
const RATE = String.raw`\d[\d.,]* ?%`;
const KIND = String.raw`(?:${RATE}|the|all|any|uk|sales|state|local|applicable|standard|der|gesetzl\w*\.?) `;
const TAX = `(?:${KIND}){0,3}${NOUN}(?: (?:at |of )?${RATE})?`;
/** The "delivery, fitting and" of "including delivery, fitting and VAT". */
const OTHERS = String.raw`(?:(?:\w+, ){0,2}\w+(?: \w+)?,? (?:and|or|&|und) )?`;
const TAX_IS = String.raw`${TAX}(?: (?:and|&) \w+)?[ .-]+(?:(?:is|are) )?`;

const WITHOUT = String.raw`ex|exc|excl\w*|exkl\w*|plus|before|pre|without|net|zzgl|zuzüglich|ohne|hors|sin|más|(?:(?:does |do )?not|doesn['’]t|don['’]t) inclu\w+`;
const EXCLUDED = [
  String.raw`(?:\+ ?|\b(?:${WITHOUT})(?: of)?[ .-]+)${OTHERS}${TAX}`,
  String.raw`\binclud\w+ [\w ]{1,40},? but not ${TAX}`,
  String.raw`${TAX_IS}(?:not included|excluded|exclusive|extra|(?:to be )?added|on top|no incluido|esclusa)\b`,
  String.raw`\bno ${TAX_IS}included\b`,
  String.raw`\b(?:HT|netto)\b|税別|税抜`,
].join('|');
const INCLUDED = [
  String.raw`\b(?:inc|incl\w*|inkl\w*)(?: of)?[ .-]+${OTHERS}${TAX}`,
  String.raw`\bwith ${TAX}(?=[.)]*$|[,;)])`,
  String.raw`${TAX_IS}(?:included|inclusive|incluido|inclusa|incluse|incl)\b`,
  String.raw`\b(?:TTC|brutto)\b|税込`,
].join('|');
/** What may follow a form and leave its meaning alone. */
const CLOSES = String.raw`(?=\.?(?:\s*(?:$|[,;:()/|+–—）。]|- )|\s(?:and|but|&|und|each|per|pro|an?|at|from|on|in|for|with|plus|when|where|if applicable|bei|zzgl|prices?|cost|is|of)\b)|[^\0-\u2fff]|(?<=[^\0-\u2fff]))`;
const FORM = new RegExp(`(?:(?<excluded>${EXCLUDED})|${INCLUDED})${CLOSES}`, 'gi');
const MENTION = new RegExp(NOUN, 'i');
/** Every form has one of these. `FORM` is slow to compile, and most prices never need it. */
export const SPEAKS_OF_TAX = new RegExp(String.raw`${NOUN}|\b(?:HT|TTC|netto|brutto)\b|税`, 'i');

const BREAK = /[,;(–—]|\b(?:and|but|while)\b/i;
/** After a break, only these keep a form about the price, and not about its delivery. */
const OF_THE_PRICE =
  /^(?:\W|\b(?:with|which|that|this|the|its?|all|prices?|figure|is|are|listed|quoted|shown|stated|as|each)\b)*$/i;
/** "The price including VAT is on request" speaks of another price. */
const ANOTHER_PRICE = /^\.? (?:prices?|cost|is|of)\b/i;
const UNSURE =
  /\b(?:whether|if|unclear|unknown|un(?:confirmed|stated|specified|verified)|may|might|maybe|possibly|probably|likely|presum\w+|assum\w+|appears?|apparently|seems?|think|either|neither|nor|not|no|never|ob|nicht)\b(?!\.? \d)|n['’]t\b/i;
/** "VAT included: not stated", "including VAT (assumed)". */
const SHORT_REMARK = /^\W*((?:\w+ )?\w+)[.)]*$/;

/** The forms in some words, if they agree and nothing else there speaks of tax. */
function basisIn(
  words: string,
  isAttached: (prefix: string, rest: string) => boolean,
): Money['tax'] {
  const forms = [...words.matchAll(FORM)];
  const [first] = forms;
  if (!first || MENTION.test(words.replace(FORM, ' '))) return undefined;
  const prefix = words.slice(0, first.index);
  const rest = words.slice(first.index + first[0].length);
  const [ofClause] = rest.split(BREAK);
  const remark = SHORT_REMARK.exec(rest)?.[1] ?? '';
  if (UNSURE.test(`${prefix} ${ofClause} ${remark}`) || !isAttached(prefix, rest)) return undefined;
  const bases = new Set(forms.map(({ groups }) => (groups?.excluded ? 'excluded' : 'included')));
  return bases.size === 1 ? [...bases][0] : undefined;
}

function followsFigure(prefix: string, rest: string): boolean {
  const [, ...clauses] = prefix.split(BREAK);
  return OF_THE_PRICE.test(clauses.at(-1) ?? '') && !ANOTHER_PRICE.test(rest);
}

export function taxBasisOf({ before, leadIn, figure, after }: Surroundings): Money['tax'] {
  if (!SPEAKS_OF_TAX.test(`${before} ${figure.replace(/^.*\d/, '')}${after}`)) return undefined;
  // "It is unclear if the £700 includes VAT."
  if (UNSURE.test(leadIn.split(/;|\bbut\b/).at(-1) ?? '')) return undefined;
  // The comma of "1,200" is no break.
  const own = figure.replace(/^.*\d/, '') + after;
  const isSaidAfter = MENTION.test(own) || own.search(FORM) >= 0;
  return isSaidAfter ? basisIn(own, followsFigure) : basisIn(before, () => true);
}
