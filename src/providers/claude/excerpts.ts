import { decodeHTMLStrict } from 'entities/decode';
import { LINK } from '../../evidence/links';

/** Claude cuts a longer quote at this length, wherever that falls, and adds three dots. */
const LONGEST_QUOTE = 150;
const LONGEST_PAGE = 20_000;

const SHORTENED = /(?:\.{3}|…)\s*$/;
const GAP = /(?:^|\s)(?:\.{3}|…)(?=\s|$)/;
const BETWEEN_WORDS = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const ENDS_IN_FIGURE = /\d[.,]?$/;
const ANY_LINK = new RegExp(LINK, 'g');

function withoutLastWord(text: string): string {
  let end = text.length;
  while (end > 0 && !BETWEEN_WORDS.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** "$4,500..." may be the start of $4,500,000, and must confirm nothing. */
function withoutCutEnd(quote: string): string {
  const text = quote.replace(SHORTENED, '');
  if (text === quote) return text;
  const mayBeCut = quote.length >= LONGEST_QUOTE || ENDS_IN_FIGURE.test(text);
  return mayBeCut ? withoutLastWord(text) : text;
}

const plain = (pieces: string[]): string[] =>
  pieces.map((piece) => decodeHTMLStrict(piece).replace(ANY_LINK, '$1').trim()).filter(Boolean);

/** The stretches of a `cited_text` that stand unbroken on the page. */
export function excerptsOfQuote(quote: string): string[] {
  return plain(withoutCutEnd(quote).split(GAP));
}

/** A fetched page, or the start of a long one. */
export function excerptsOfPage(text: string): string[] {
  return plain([text.length > LONGEST_PAGE ? withoutLastWord(text.slice(0, LONGEST_PAGE)) : text]);
}
