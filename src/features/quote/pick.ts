// Without a model, the user points at the figure.

import type { App } from '../../app/app';
import { acceptProposal } from '../../app/review/accept';
import type { Source } from '../../evidence/source';
import { formatValue } from '../../fields/values';
import {
  isQuoted,
  type QuotedValue,
  quotedFields,
  type Unquoted,
} from '../../research/steps/quote-value';
import { today } from '../../text/calendar';
import type { TreeNode } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { figuresIn, productWith } from './figures';
import type { Place } from './line';
import { LineReader } from './line-reader';
import { costFieldOf, rowOf } from './plan-rows';
import type { QuoteText } from './quote-text';

export type PickedAs = 'cost' | 'unitPrice' | 'quantity' | 'leadTime';

export interface Pick {
  readonly quote: QuoteText;
  readonly source: Source;
  readonly place: Place;
  readonly as: PickedAs;
}

export interface Picked {
  readonly text: string;
  readonly needsCare: boolean;
}

function valuesOf(
  app: App,
  node: TreeNode,
  { quote, source, place, as }: Pick,
): readonly QuotedValue[] | Unquoted {
  const { tree } = app.project.peek();
  const setting = {
    source,
    costField: costFieldOf(tree),
    currency: projectOf(tree).currency,
    today: today(),
  };
  const reader = new LineReader(quote, setting);
  const row = rowOf(tree, node);
  // In "3 days at $400, $1,200" the days are a quantity.
  const isFactor = as === 'leadTime' && productWith(figuresIn(quote, place.passage), place);
  if (as === 'quantity' || (as === 'leadTime' && !isFactor)) {
    const found =
      as === 'quantity' ? reader.values.quantity(place) : reader.values.leadTime(place, row);
    return isQuoted(found) ? [found] : found;
  }
  const line = reader.line(as === 'unitPrice' ? { unitPrice: place } : { lineTotal: place }, row);
  return 'problem' in line ? line : line.values;
}

/** Enters the figure as one undo step, and says what was entered. The click is the user's yes. */
export async function enterFigure(app: App, node: TreeNode, pick: Pick): Promise<Picked> {
  const values = valuesOf(app, node, pick);
  if ('problem' in values) return { text: values.problem, needsCare: true };
  const { quote, source, place } = pick;
  const { fields, evidence } = quotedFields(values);
  const suggestion = {
    key: 'picked',
    name: node.name,
    target: node.id,
    fields,
    evidence,
    sources: [source],
    confirms: true,
  };
  const documents = [{ id: source.url, text: quote.text }];
  const ticks = Object.fromEntries(values.map(({ field }) => [`picked:${field.key}`, true]));
  await acceptProposal(
    app,
    { label: 'Enter a quoted figure', destination: null, documents, suggestions: [suggestion] },
    { ticks },
  );
  const entered = values.map(({ field, value }) => `${field.label} ${formatValue(value)}`);
  const doubts = values.flatMap(({ doubt }) => doubt?.replace('the row has', 'the row had') ?? []);
  if (quote.isEarlier(place.passage)) doubts.push('This is from an earlier message.');
  return {
    text: [`${node.name}: ${entered.join(', ')}.`, ...doubts].join(' '),
    needsCare: doubts.length > 0,
  };
}
