// "How much is Venue plus Marketing?", "the total without Contingency".

import type { NodeFinder } from '../node-finder';
import { splitList } from '../wording/list';
import { anyOf } from '../wording/phrase';
import { foldInPlace } from '../wording/words';
import type { Term, TreeRequest } from './request';

const LONGEST = 200;
const THE_TOTAL = '(the |our )?(grand )?(total( cost)?|cost|sum)';
const OPENING = new RegExp(
  `^(how much( is| are| does| do| for|'s)|(what('?s| is) )?${THE_TOTAL}( of| for)?|what (does|do)(?=.* (cost|come to)\\b))(?= )`,
);
const CLOSING = new RegExp(
  `( ${anyOf('costs?, comes? to, (?<! it )all together, together, altogether, combined, in total, so far')})+$`,
);
const LEAVING_OUT = anyOf(`except( for)?, excluding, excl\\.?, without, apart from, other than,
  not (counting|including), but( not)?`);
const OPERATOR = new RegExp(`,? (plus|\\+|minus|less|-|${LEAVING_OUT}) `, 'g');

function roleOf(operator: string): Term['role'] {
  if (/^(?:plus|\+)$/.test(operator)) return 'added';
  return /^(?:minus|less|-)$/.test(operator) ? 'subtracted' : 'left-out';
}

/** Nothing unless every part of the words is one row. */
function termsOf(words: string, role: Term['role'], finder: NodeFinder): Term[] | undefined {
  const names = finder.find(words).fit === 'exact' ? [words] : splitList(words);
  const terms = names.flatMap((name) => {
    const { fit, nodes } = finder.find(name);
    return fit === 'exact' && nodes.length === 1 ? nodes.map(({ id }) => ({ id, role })) : [];
  });
  return terms.length === names.length ? terms : undefined;
}

export function readSum(text: string, finder: NodeFinder): TreeRequest | undefined {
  const folded = text.length > LONGEST ? '' : foldInPlace(text);
  const opening = OPENING.exec(folded)?.[0];
  if (!opening) return undefined;
  const rest = folded.slice(opening.length);
  const cuts = [...rest.matchAll(OPERATOR)];
  const terms: Term[] = [];
  for (const [at, cut] of [undefined, ...cuts].entries()) {
    const part = rest.slice(cut ? cut.index + cut[0].length : 0, cuts[at]?.index);
    const words = part.replace(CLOSING, '').trim() || 'everything';
    const found = termsOf(words, cut ? roleOf(cut[1] ?? '') : 'added', finder);
    if (!found) return undefined;
    terms.push(...found);
  }
  if (terms.length > 1) return { action: 'sum', terms };
  // "How much does a dishwasher cost" is no question about the row.
  const isPlan = finder.find('everything').nodes[0]?.id === terms[0]?.id;
  return isPlan ? { action: 'total' } : undefined;
}
