import { findSemanticDuplicate } from '../../merge/items';
import type { WorkflowRequest } from '../../research/workflow';
import { daysBetween } from '../../text/calendar';
import type { ShoppingDetail } from './detail';
import { gapsIn, INSIGHT_LABELS, type Insight, type Intelligence } from './intelligence';
import { fromNotes } from './notes';
import { FRESH_DAYS } from './settings';

export interface Prior extends Intelligence {
  readonly origin: 'your plan' | 'this conversation';
}

/** What was reused, and the sentence that says so. */
export interface Reuse {
  readonly extent: 'full' | 'partial' | 'none';
  readonly insights: readonly Insight[];
  /** Reused intelligence keeps its date, so that it still goes stale. */
  readonly date?: string;
  readonly text: string;
}

const MOST_PRIORS = 30;

const isSorted = ({ origin }: Insight): boolean => origin !== 'unread';

/** A paraphrase from an older run is still advice, but may not stand beside a citation. */
function citedIfQuoted(insight: Insight): Insight {
  if (insight.origin) return insight;
  return { ...insight, sources: [], origin: 'kept', credit: insight.sources[0]?.domain };
}

/** Fresh intelligence on any topic, newest first. The run picks one once it knows its topic. */
export function priorsOf({ tree, earlier, shareTree, today }: WorkflowRequest): Prior[] {
  const priors: Prior[] = [];
  for (const { report } of earlier.filter(({ workflow }) => workflow === 'shop').reverse()) {
    const detail = report?.detail as ShoppingDetail | undefined;
    if (detail) priors.push({ ...detail.intelligence, origin: 'this conversation' });
  }
  for (const { notes } of shareTree ? tree.nodes() : []) {
    const kept = fromNotes(notes);
    if (kept) priors.push({ ...kept, origin: 'your plan' });
  }
  return priors
    .filter(
      ({ date, insights }) => insights.some(isSorted) && daysBetween(date, today) <= FRESH_DAYS,
    )
    .sort(
      (a, b) =>
        b.date.localeCompare(a.date) || gapsIn(a.insights).length - gapsIn(b.insights).length,
    )
    .slice(0, MOST_PRIORS);
}

export function reuseFor(topic: string, priors: readonly Prior[], isFreshLook: boolean): Reuse {
  if (isFreshLook)
    return { extent: 'none', insights: [], text: 'Took a fresh look, as you asked.' };
  const prior = findSemanticDuplicate(
    priors.map((one) => ({ name: one.topic, one })),
    { name: topic },
  )?.one;
  if (!prior)
    return {
      extent: 'none',
      insights: [],
      text: 'No recent intelligence on this was at hand, so it was learned afresh.',
    };
  const { date, origin } = prior;
  const insights = prior.insights.filter(isSorted).map(citedIfQuoted);
  const gaps = gapsIn(insights).map((kind) => `"${INSIGHT_LABELS[kind]}"`);
  const reused = `Reused the intelligence of ${date} from ${origin}`;
  if (gaps.length === 0)
    return { extent: 'full', insights, date, text: `${reused}, and skipped the learning phase.` };
  return {
    extent: 'partial',
    insights,
    date,
    text: `${reused}, and looked only for the gaps: ${gaps.join(', ')}.`,
  };
}
