import type { App } from '../../app/app';
import { pause } from '../../common/pause';
import { runSliced, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import type { Proposal } from '../../merge/proposal';
import type { Report } from '../../research/report';
import { NOT_READ } from '../../research/steps/quote-value';
import type { Workflow } from '../../research/workflow';
import { parsePrice } from '../../text/price';
import type { NodeId } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import type { Reading } from './entry';
import { figuresIn } from './figures';
import { refusalOf, tidied } from './incoming';
import { readItems, selectLocally } from './items';
import { costFieldOf, rowsFor } from './plan-rows';
import { type QuoteText, quoteTextOf, readQuoteText } from './quote-text';
import { selectionPrompt } from './selection';
import { type Check, isTax } from './sums';
import { idOfText, readTerms, sourceOf, type Terms, termsOf } from './terms';

export interface QuoteInput extends Reading {
  readonly text: string;
  readonly destination: NodeId | null;
}

const UNREAD = 'The priced lines are listed as they stand, unticked.';

/** Splits a long text in slices, so that `prepare` finds that done. */
export async function readAhead(app: App, pasted: string): Promise<undefined> {
  const text = tidied(pasted);
  if (refusalOf(text)) return;
  await runSliced(readQuoteText(text, projectOf(app.project.peek().tree).currency));
  await pause();
}

/** Their patterns compile on first use, which would all fall into the first item's step. */
function* warmUpReaders(quote: QuoteText): Steps {
  const price = '$420.00 each';
  // A pattern is compiled again, to machine code, when it is used a second time.
  for (let round = 0; round < 2; round++) {
    figuresIn(quote, { text: `2 desks at ${price}` });
    yield;
    parsePrice(price);
    yield;
    parsePrice('$9 per user per month');
    yield;
    for (const passage of quote.passages.slice(0, 1)) isTax(passage);
    yield;
  }
}

export const quoteWorkflow: Workflow<QuoteInput, Check> = {
  id: 'read_quote',

  prepare(request) {
    const { tree, today, locale, extras } = request;
    const text = tidied(request.text);
    const refusal = /\d/.test(text)
      ? refusalOf(text)
      : 'That text holds no figure. Paste a quote with its prices.';
    if (refusal) return { refusal };
    const { currency } = projectOf(tree);
    const { terms } = readTerms(
      quoteTextOf(text, currency),
      (extras?.terms as Partial<Terms>) ?? {},
      locale,
    );
    const source = sourceOf(idOfText(text), terms, today);
    // Under a selected item, the new rows would be taken for its parts.
    const selected = tree.get(request.destination ?? '');
    const destination = selected?.children.length && !selected.alternatives ? selected.id : null;
    const setting = { source, costField: costFieldOf(tree), currency, today };
    return {
      title: source.title,
      input: { text, destination, ...setting, ...rowsFor(request) },
      options: { neverSearches: true },
    };
  },

  async run(input, context): Promise<Report<Check>> {
    const { text, source, rows, destination } = input;
    const quote = await runSliced(readQuoteText(text, input.currency));
    const plan = { id: 'read', title: source.title };
    const { value, problem } = await context.step(plan, (step) =>
      step.structure(selectionPrompt(quote, rows)),
    );
    const bare = { summary: '', sections: [], sources: [], gapsTitle: 'Left out' };
    if (problem?.kind === 'cancelled')
      return { ...bare, status: 'failed', message: problem.message };
    await pause();
    await runSliced(warmUpReaders(quote));
    const selection = value ?? (await runSliced(selectLocally(quote)));
    const reading = { ...input, isWholePlan: input.isWholePlan && value !== null };
    const { check, gaps, ...read } = await runSliced(readItems(quote, reading, selection));
    // Storing the result and drawing it take a task between them.
    await pause();
    const suggestions = read.suggestions.map((one) =>
      value ? one : { ...one, doubt: one.doubt ?? NOT_READ },
    );
    if (suggestions.length === 0) {
      return {
        ...bare,
        gaps,
        status: 'empty',
        message: problem?.message ?? 'No price could be read in this text.',
      };
    }
    const proposal: Proposal = {
      label: 'Read a quote',
      destination,
      fallbackName: termsOf(source).vendor || 'Quoted items',
      renewsResearch: true,
      documents: [{ id: source.url, text }],
      suggestions,
    };
    const matched = suggestions.filter(({ target }) => target).length;
    const counts = [counted(suggestions.length, 'line'), `${matched} for rows of the plan`];
    const report = { ...bare, counts, gaps, proposal, detail: check };
    if (value) return { ...report, status: 'complete' };
    return {
      ...report,
      status: 'partial',
      message: [problem?.message, UNREAD].filter(Boolean).join(' '),
    };
  },
};
