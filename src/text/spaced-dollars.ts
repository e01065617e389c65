import { anyOf, matchAt, words } from './patterns';

/** These name nothing but a place. */
const UNMISTAKABLE = /^(?:NZ|HK)$/;
const LETTERS = /(?<=(?<![\p{L}\d])([A-Z]{1,3})[ \u00a0])\$/uy;
const PRICE_WORDS = anyOf(
  words(`is are was for at to of from between now only about around approximately approx. price
    bid cost costs costing pay paid sold asking plus shipping`),
);
const WHERE_A_PRICE_OPENS = new RegExp(
  String.raw`(?<=(?:^|[\n:(+~=|]|(?:^|[\d\s])[-–—]|${PRICE_WORDS}) ?\*{0,2})`,
  'iuy',
);
const AFTER_A_WORD = /(?<=\p{Ll} )/uy;
const AMOUNT_AND_WORD = /\$ ?[\d.,]+\S* \p{L}/uy;

/**
 * The capitals before the "$" at an offset, where they may be a country's, as in eBay's "C $88".
 * In "Plan C $88" and "Fresno, CA $900" they end a name, and in "A $50 rebate" they are an article.
 */
export function lettersBeforeDollar(text: string, offset: number): string | undefined {
  const letters = matchAt(LETTERS, text, offset)?.[1];
  if (!letters || UNMISTAKABLE.test(letters)) return letters;
  const start = offset - letters.length - 1;
  const isArticle =
    letters === 'A' &&
    !matchAt(AFTER_A_WORD, text, start) &&
    matchAt(AMOUNT_AND_WORD, text, offset);
  return !isArticle && matchAt(WHERE_A_PRICE_OPENS, text, start) ? letters : undefined;
}
