import { anyOf } from './phrase';
import { foldInPlace, unquote } from './words';

/** A comma between digits is part of a number. */
const SEPARATOR = /[;\n、，،]|,(?!\d{3})/;
const LEADING = /^(?:and |[-*•] |\d+[.)] )/i;
const AND = / and (?!.* and )/i;
const QUOTED = /["“«「]([^"“”«»「」]+)["”»」]/g;

/** Names of one thing, although they hold "and". */
const PAIRS = new RegExp(
  anyOf(`health and safety, research and development, terms and conditions, profit and loss,
    operations? and maintenance, sales and marketing, mergers and acquisitions, food and beverage,
    materials and methods, results and discussion, monitoring and evaluation, supply and install,
    design and build, test(ing)? and commissioning, questions and answers, pros and cons`),
);

/** "A, B and C" is three names. Quotes keep a name whole. */
export function splitList(text: string): string[] {
  const onlyQuoted = /^(?:[\s,;]|and)*$/.test(text.replace(QUOTED, ''));
  if (onlyQuoted) return [...text.matchAll(QUOTED)].map(([quoted]) => unquote(quoted));
  const parts = text.split(SEPARATOR).map((part) => part.trim());
  const last = parts.pop() ?? '';
  const isWhole = LEADING.test(last) || text.includes('\n') || PAIRS.test(foldInPlace(last));
  return [...parts, ...(isWhole ? [last] : last.split(AND))]
    .map((part) => unquote(part.replace(LEADING, '')))
    .filter(Boolean);
}
