import pLimit from 'p-limit';
import * as v from 'valibot';
import { sumOf } from '../../common/numbers';
import { sameJson } from '../../common/records';
import { counted } from '../../common/text';
import type { RunContext } from '../../research/context';
import { overallVerdict, type Verdict } from '../../research/steps/verdict';
import type { Workflow } from '../../research/workflow';
import { currencyOfMarket } from '../../text/currencies';
import { projectOf } from '../../tree/tree';
import { labelsOf } from './fields';
import { itemsToFollowUp, searchesFor } from './follow-up';
import { gatherItems, LISTING_ID, MOST_ITEMS } from './gather-items';
import { ItemGoals } from './goals';
import { type Item, type ListingDetail, type Market, REVISIONS_KEY, type Revisions } from './item';
import { listingReport } from './report';
import {
  DEFAULT_SETTINGS,
  LISTING_SECTION,
  type ListingSettings,
  listingSettingsSchema,
} from './settings';

interface ListingInput {
  readonly items: readonly Item[];
  readonly market: Market;
  readonly settings: ListingSettings;
  /** Those of the run that this one follows up. */
  readonly edits?: Revisions['edits'];
}

const SEARCHES_PER_ITEM = 3;
/** So that the first drafts arrive early, instead of every item's plan. */
const ITEMS_AT_ONCE = 3;

const NOTHING_FLAGGED =
  'No field is flagged that a search could settle. To start afresh, choose Research listing.';

function describeItem({ name, photoIds, followUp }: Item): string {
  if (followUp) return `${name}: ${labelsOf(followUp.wanted)}`;
  return `${name} (${photoIds.length > 0 ? counted(photoIds.length, 'photo') : 'no photos'})`;
}

function confirmBatch(context: RunContext, { items, edits }: ListingInput): void {
  const searches = sumOf(items, ({ followUp }) =>
    followUp ? searchesFor(followUp) : SEARCHES_PER_ITEM,
  );
  if (searches === 0) return;
  const text = edits
    ? 'Only the flagged fields are searched for, and your edits stay. A best guess is identified again.'
    : 'Three searches for each item: what it is, its details and its prices. One that is hard to identify takes up to three more.';
  context.ask('plan', {
    kind: 'plan',
    text: `${text} The photos are sent to your provider.`,
    searches,
    items: items.map(describeItem),
    data: true,
  });
}

export const listingWorkflow: Workflow<ListingInput, ListingDetail> = {
  id: LISTING_ID,

  prepare(request) {
    const { followsUp } = request;
    const more = followsUp?.workflow === LISTING_ID ? itemsToFollowUp(request, followsUp) : null;
    const items = more?.items ?? gatherItems(request);
    const [first] = items;
    if (!first && more) return { refusal: NOTHING_FLAGGED };
    if (!first)
      return {
        refusal: 'Select an item to sell, or a branch of them. Each needs a name or a photo.',
      };
    if (items.length > MOST_ITEMS)
      return { refusal: `That is more than ${MOST_ITEMS} items. Select a smaller branch first.` };
    const { currency } = projectOf(request.tree);
    const localCurrency = currencyOfMarket(request.locale) ?? currency;
    const stored = request.settings(LISTING_SECTION);
    const input = {
      items,
      ...(more && { edits: more.edits }),
      market: { today: request.today, currency, localCurrency },
      settings: v.parse(v.fallback(listingSettingsSchema, DEFAULT_SETTINGS), stored),
    };
    const title = items.length > 1 ? `${items.length} listings` : `Listing: ${first.name}`;
    return { title: more ? `${title}, flagged fields` : title, input };
  },

  more: () => ({ text: '' }),

  async run(input, context) {
    const { items, market, settings, edits = {} } = input;
    if (items.length > 1) confirmBatch(context, input);
    const revisions = await context.once<Revisions>(REVISIONS_KEY, async () => ({
      edits,
      settings,
    }));
    const goals = items.map((item) => new ItemGoals(context, item, market, revisions));
    const detail = (): ListingDetail => ({
      dossiers: goals
        .map(({ dossier }) => dossier)
        .filter(({ plan, identity }) => plan ?? identity),
      itemCount: items.length,
      today: market.today,
    });
    // A report that the user has worked on stays on show while a replay catches up with it.
    const isEdited = !sameJson(revisions.edits, edits);
    const publish = (): void => {
      if (!isEdited) context.publish(listingReport(detail(), revisions, { status: 'partial' }));
    };
    const lanes = pLimit(ITEMS_AT_ONCE);
    await Promise.all(goals.map((item) => lanes(() => item.pursue(publish))));
    const verdicts = goals.flatMap(({ dossier }) => dossier.verdicts);
    // A follow-up that only rewrites the copy has searched for nothing.
    const all: Verdict[] =
      input.edits && verdicts.length === 0 ? [{ status: 'complete' }] : verdicts;
    return listingReport(detail(), revisions, overallVerdict(all, context.cancelled));
  },
};
