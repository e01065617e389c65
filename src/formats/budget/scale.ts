import { isCurrencyCode, markAfter } from '../../text/currencies';
import { fold } from '../../text/fold';
import { magnitudeAt } from '../../text/magnitudes';

const NOUGHTS =
  /(?<![\d.,]|\d[ '’])(?:(?:x|×|in) ?1[., ]?)?['’]?(000(?:[,.' ]?000)?)['’]?s?(?![\d.,]\d|\d)/i;
const BY_THE_THOUSAND =
  /(?:\p{Sc}|[A-Z]{3}|\() ?1[., ]?000\)?$|\(1[., ]?000 ?(?:\p{Sc}|\p{L}{2,3})\)/u;
/** The plurals, which no price is written with. */
const PLURALS =
  /\b(?:thousands|miles de|milers|milliers|milhares|migliaia|duizenden|tkr|tsek|tnok)\b|тысячах/;
const LETTER_BY_SIGN =
  /(?:\p{Sc}|\b([A-Z]{3})) ?(k|mm?|mn|bn)(?![\p{L}\d²³/])|(?<![\p{L}\d/])(k|m) ?\p{Sc}/giu;
const LETTER_SCALES: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, b: 1e9 };
const IDEOGRAPHS = /(百万|千|万|萬|億|亿|백만|천|만)[円元원]/;
const SHORTEST_WORD = 3;

function scaleOfWord(word: string): number | undefined {
  const mark = markAfter(word, 0);
  if (mark && mark.end === word.length && mark.scale > 1) return mark.scale;
  if (word.length < SHORTEST_WORD) return undefined;
  const text = `1 ${word} €`;
  const magnitude = magnitudeAt(text, 1);
  return magnitude && magnitude.end >= word.length + 1 ? magnitude.scale : undefined;
}

/** The k of "USDk", and not that of "WEEK". */
function scaleLetterIn(words: string): string | undefined {
  for (const [, code, after, before] of words.matchAll(LETTER_BY_SIGN)) {
    if (!code || isCurrencyCode(code)) return after ?? before;
  }
  return undefined;
}

/** 1,000 for "Cost ($000)", "k€" or "in thousands". A text that states an amount has none. */
export function scaleIn(text: string): number | undefined {
  const noughts = NOUGHTS.exec(text)?.[1];
  if (noughts) return noughts.length > 3 ? 1e6 : 1e3;
  if (BY_THE_THOUSAND.test(text) && /[()]/.test(text)) return 1e3;
  const words = text.replace(/\b(?:19|20)\d\d\b/g, ' ');
  if (/\d/.test(words)) return undefined;
  if (PLURALS.test(fold(words))) return 1e3;
  const letter = scaleLetterIn(words);
  if (letter) return LETTER_SCALES[letter.charAt(0).toLowerCase()];
  const ideographs = IDEOGRAPHS.exec(words)?.[1];
  if (ideographs) return ideographs.length > 1 ? 1e6 : magnitudeAt(`1${ideographs}円`, 1)?.scale;
  const scales = words.split(/[\s()[\],:;_]+/).map(scaleOfWord);
  return scales.find((scale) => scale !== undefined && scale >= 1e3);
}

/** As `scaleIn`, for a title, which says so in a phrase of its own: "(£m)", "Figures in thousands". */
export function scaleInTitle(text: string): number | undefined {
  const phrase = /[([].{0,200}[)\]]|(?:^|\s)(?:in|en|em|i|w|v|в)\s.*|[:：].*|^.{1,12}$/iu.exec(
    text,
  )?.[0];
  return phrase ? scaleIn(phrase) : undefined;
}
