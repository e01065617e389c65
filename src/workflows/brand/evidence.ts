import { oneLine } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import type { Source } from '../../evidence/source';
import { words } from '../../evidence/text';
import type { Entry, Ledger } from '../shared/ledger';
import { cleaned } from '../shared/names';
import { termsOf } from '../shared/terms';
import type { Hypothesis } from './hypotheses';
import { givesOrders, withoutInference } from './inference';
import type { Subject } from './subject';

export const MOST_WORDS = 20;

export interface Evidence {
  readonly text: string;
  /** The cited sentence that it was drawn from. */
  readonly quote: string;
  readonly sources: readonly Source[];
}

const COMMON = termsOf(
  words(`the a an and or of in on at to for by with from its their was were is are has have had that
    this as it new more during which brand`).join(' '),
);
const DENIAL =
  /\b(?:no|not any|little) (?:\w+ )?(?:evidence|reports?|information|sources?|indication)\b|\b(?:could|did) ?n[o']t (?:find|confirm)\b/i;
/** The share of its terms that a text must have from its sources to count as restating them. */
const RESTATES = 0.6;

export const wordCount = (text: string): number => text.split(/\s+/).filter(Boolean).length;

const contentOf = (text: string): string[] =>
  [...termsOf(text)].filter((term) => !COMMON.has(term));

/** Whether a text says little that the support does not, and no figure at all. */
export function restates(text: string, support: string): boolean {
  const [terms, given] = [contentOf(text), termsOf(support)];
  const held = terms.filter((term) => given.has(term)).length;
  return (
    held > 0 && held / terms.length >= RESTATES && unsupportedFigures(text, support).length === 0
  );
}

/** At most twenty words: it ends at a clause if that loses no figure, and never inside one. */
export function shortened(text: string): string {
  if (wordCount(text) <= MOST_WORDS) return text;
  const kept = text.split(/\s+/).slice(0, MOST_WORDS);
  const clauseEnd = kept.findLastIndex((word) => /[,;.]$/.test(word)) + 1;
  const isWhole = clauseEnd > MOST_WORDS / 2 && !/\d/.test(kept.slice(clauseEnd).join(''));
  if (isWhole) return kept.slice(0, clauseEnd).join(' ').replace(/[,;]$/, '.');
  while (/\d$/.test(kept.at(-1) ?? '') && !/^(?:19|20)\d\d$/.test(kept.at(-1) ?? '')) kept.pop();
  return `${kept.join(' ').replace(/[,;:]$/, '')}…`;
}

const factOf = (text: string): string => shortened(withoutInference(oneLine(cleaned(text))));

const isUsable = ({ cited, claim }: Entry): boolean =>
  cited !== '' && !givesOrders(claim.text) && !DENIAL.test(claim.text);

/** The model's wording of the evidence, if cited claims bear it out. */
export function checkedEvidence(
  ledger: Ledger,
  wording: string,
  numbers: readonly number[],
): Evidence | { readonly doubt: string } {
  const text = factOf(wording);
  if (!text) return { doubt: 'It states no fact, only inference or advice.' };
  const { sources, quote, doubt } = ledger.attribute(text, numbers);
  if (doubt || !quote) return { doubt: doubt ?? 'No cited passage says so.' };
  const support = ledger.entries
    .filter(
      (entry) => isUsable(entry) && ledger.sourcesOf(entry).some((one) => sources.includes(one)),
    )
    .map(({ titles, cited }) => `${titles}\n${cited}`);
  if (!restates(text, support.join('\n'))) return { doubt: 'It says more than its cited passage.' };
  return { text, quote, sources };
}

/** The cited claim that shares most words with a hypothesis, and how many it shares. */
export function closestEvidence(
  ledger: Ledger,
  { topic, statement, query, otherQuery }: Hypothesis,
  { brand, market, period }: Subject,
): (Evidence & { readonly shared: number }) | undefined {
  const setting = termsOf(`${market} ${period.label}`);
  const wanted = contentOf(`${brand} ${topic} ${statement} ${query} ${otherQuery}`).filter(
    (term) => !setting.has(term),
  );
  const candidates = ledger.entries.filter(isUsable).map((entry) => {
    const { text: quote, lead } = entry.claim;
    const isLabelled =
      lead !== null && quote.startsWith(`${lead}:`) && wordCount(quote) > MOST_WORDS;
    const text = factOf(isLabelled ? quote.slice(lead.length + 1) : quote);
    const terms = termsOf(text);
    const isHeld = unsupportedFigures(text, `${entry.titles}\n${entry.cited}`).length === 0;
    const shared = isHeld ? wanted.filter((term) => terms.has(term)).length : 0;
    return { text, quote, sources: ledger.sourcesOf(entry), shared };
  });
  return candidates.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)[0];
}
