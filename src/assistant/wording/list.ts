import { anyOf } from './phrase';
import { foldInPlace, unquote } from './words';

/** A comma between digits is part of a number. */
const SEPARATOR = /[;\n、，،]|,(?!\d{3})/;
const LEADING = /^(?:and |[-*•&] |\d+[.)] )/i;
const AND = / and (?!.* and )/i;
const LAST_JOINT = / (?:and|&) (?!.* (?:and|&) )/i;
const QUOTED = /["“«「]([^"“”«»「」]+)["”»」]/g;
const ONLY_QUOTED = new RegExp(`^(?:${QUOTED.source}| |and)+$`);

/** Names of one thing, although they hold "and". */
const PAIRS = new RegExp(
  anyOf(`health and safety, research and development, terms and conditions, profit and loss,
    operations? and maintenance, sales and marketing, mergers and acquisitions, food and beverage,
    materials and methods, results and discussion, monitoring and evaluation, supply and install,
    design and build, test(ing)? and commissioning, questions and answers, pros and cons`),
);

/** "A, B and C" is three names. Quotes keep a name whole, and stay on names that `areNew`. */
export function splitList(text: string, { areNew = false } = {}): string[] {
  // What is in quotes is masked, so that nothing in it can split the list.
  const masked = text.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));
  let start = 0;
  const parts = masked.split(SEPARATOR).map(({ length }) => {
    const part = {
      text: text.slice(start, start + length),
      masked: masked.slice(start, start + length),
    };
    start += length + 1;
    return part;
  });
  const last = parts.pop() ?? { text: '', masked: '' };
  const isWhole =
    LEADING.test(last.text.trim()) ||
    text.includes('\n') ||
    (areNew && PAIRS.test(foldInPlace(last.masked)));
  const and = isWhole ? -1 : last.masked.search(parts.length > 0 ? LAST_JOINT : AND);
  const ends = and < 0 ? [last.text] : [last.text.slice(0, and), last.text.slice(and + 1)];
  return [...parts.map((part) => part.text), ...ends]
    .map((part) => part.trim().replace(LEADING, ''))
    .flatMap((part) => (ONLY_QUOTED.test(part) ? (part.match(QUOTED) ?? []) : part))
    .map((part) => (areNew ? part : unquote(part)))
    .filter(Boolean);
}
