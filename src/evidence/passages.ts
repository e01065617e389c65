import { type Amount, findAmounts } from '../text/amounts';
import { timeUnitAt } from '../text/durations';
import { foldSigns, isLetter } from '../text/patterns';
import { pricesToPay } from '../text/price';
import { overlaps, type Range } from './markdown';
import type { Excerpt } from './source';

/** A number with what makes it one figure rather than another. */
interface Figure extends Range, Pick<Amount, 'value' | 'mark' | 'per'> {
  readonly isRangeEnd: boolean;
  readonly timeUnit?: string;
  /** The word or sign on either side. */
  readonly before?: string;
  readonly after?: string;
}

const REACH = 40;
const WORDS_AROUND = 3;
/** A text fragment must lie in one block of the page, and knows nothing of Markdown. */
const PASSAGE_BREAK = /[\n|*#[\]()<>·•…]|\.{3}|[.!?]\s/;

function figuresIn(written: string): Figure[] {
  const text = foldSigns(written);
  const amounts = findAmounts(text);
  return amounts.flatMap((amount, index) => {
    const { start, end, value, mark, per, opensRange } = amount;
    // The 40 of "P40" is part of a name.
    if (!mark && isLetter(text[start - 1])) return [];
    const last = (opensRange && amounts[index + 1]?.end) || end;
    const before = /(\p{L}+)\s?$/u.exec(text.slice(Math.max(0, start - REACH), start))?.[1];
    const after = /^[\s-]?(%|°?\p{L}+)/u.exec(text.slice(last, last + REACH))?.[1];
    const isRangeEnd = opensRange || Boolean(amounts[index - 1]?.opensRange);
    const neighbours = { isRangeEnd, before: before?.toLowerCase(), after: after?.toLowerCase() };
    const time = timeUnitAt(text, last);
    return [
      { start, end: time?.end ?? last, value, mark, per, timeUnit: time?.unit, ...neighbours },
    ];
  });
}

function isSameFigure(ours: Figure, theirs: Figure): boolean {
  if (ours.value !== theirs.value || ours.isRangeEnd !== theirs.isRangeEnd) return false;
  if (ours.mark || theirs.mark) {
    const shareCurrency = ours.mark?.family.some((code) => theirs.mark?.family.includes(code));
    return Boolean(shareCurrency) && theirs.per === ours.per;
  }
  if (ours.timeUnit || theirs.timeUnit) return ours.timeUnit === theirs.timeUnit;
  if (ours.after !== undefined) return ours.after === theirs.after;
  return ours.before !== undefined && ours.before === theirs.before;
}

/** "Was $3,900, now $3,400" does not confirm $3,900. */
function isFormer(text: string, figure: Figure): boolean {
  const from = Math.max(0, figure.start - REACH);
  const within = { start: figure.start - from, end: figure.end - from };
  const current = pricesToPay(text.slice(from, figure.end + REACH));
  return figure.mark !== null && !current.some((price) => overlaps(price, within));
}

/** The figure with a few whole words on either side. */
function passageAround(text: string, { start, end }: Range): string {
  const before = text.slice(Math.max(0, start - REACH * 2), start).split(PASSAGE_BREAK);
  const after = text.slice(end, end + REACH * 2).split(PASSAGE_BREAK);
  const opening = (before.at(-1) ?? '').split(' ').slice(-WORDS_AROUND - 1);
  const closing = (after[0] ?? '').split(' ');
  // A quote may be cut inside its last word.
  const whole = after.length > 1 ? closing : closing.slice(0, -1);
  const words = [
    opening.join(' '),
    text.slice(start, end),
    whole.slice(0, WORDS_AROUND + 1).join(' '),
  ];
  return words.join('').trim();
}

const figuresOfExcerpt = new WeakMap<Excerpt, Figure[]>();

/**
 * A few of a page's own words, if every figure of a text stands on that page with its currency or
 * unit. Quotes are short, so a figure that is absent proves nothing.
 */
export function passageWith(text: string, excerpts: readonly Excerpt[]): string | undefined {
  if (excerpts.length === 0) return undefined;
  const passages = figuresIn(text).map((figure) => {
    for (const excerpt of excerpts) {
      const figures = figuresOfExcerpt.get(excerpt) ?? figuresIn(excerpt.text);
      figuresOfExcerpt.set(excerpt, figures);
      const same = figures.find(
        (other) =>
          isSameFigure(figure, other) && isFormer(excerpt.text, other) === isFormer(text, figure),
      );
      if (same) return passageAround(excerpt.text, same);
    }
    return undefined;
  });
  return passages.includes(undefined) ? undefined : passages[0];
}

/** An address that opens the page at those words, where the browser finds them. */
export function linkToPassage(url: string, passage: string | undefined): string {
  if (!passage) return url;
  const [page, anchor = ''] = url.split('#');
  // Half of a surrogate pair cannot be encoded.
  const words = encodeURIComponent(passage.replace(/\p{Cs}/gu, '')).replaceAll('-', '%2D');
  return `${page}#${anchor.replace(/:~:.*/, '')}:~:text=${words}`;
}
