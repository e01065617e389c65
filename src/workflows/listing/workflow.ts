import * as v from 'valibot';
import { counted } from '../../common/text';
import { currencyOfMarket } from '../../evidence/price';
import type { RunContext } from '../../research/context';
import { Queue } from '../../research/queue';
import { projectOf } from '../../tree/tree';
import { overallVerdict } from '../shared/verdict';
import type { Workflow } from '../workflow';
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
}

const SEARCHES_PER_ITEM = 3;
/** So that the first drafts arrive early, instead of every item's plan. */
const ITEMS_AT_ONCE = 3;

function confirmBatch(context: RunContext, items: readonly Item[]): void {
  const photosOf = ({ photoIds }: Item): string =>
    photoIds.length > 0 ? counted(photoIds.length, 'photo') : 'no photos';
  context.ask('plan', {
    kind: 'plan',
    text: 'Three searches for each item: what it is, its details and its prices. One that is hard to identify takes up to three more. The photos are sent to your provider.',
    searches: items.length * SEARCHES_PER_ITEM,
    items: items.map((item) => `${item.name} (${photosOf(item)})`),
    data: true,
  });
}

export const listingWorkflow: Workflow<ListingInput, ListingDetail> = {
  id: LISTING_ID,
  title: 'Research listing',
  description: 'Identifies items from photos and hints, prices them, and drafts their listings.',
  onNode: true,
  long: true,

  prepare(request) {
    const items = gatherItems(request);
    const [first] = items;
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
      market: { today: request.today, currency, localCurrency },
      settings: v.parse(v.fallback(listingSettingsSchema, DEFAULT_SETTINGS), stored),
    };
    return {
      title: items.length > 1 ? `${items.length} listings` : `Listing: ${first.name}`,
      input,
    };
  },

  async run({ items, market, settings }, context) {
    if (items.length > 1) confirmBatch(context, items);
    const revisions = await context.once<Revisions>(REVISIONS_KEY, async () => ({
      edits: {},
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
    const isEdited = Object.keys(revisions.edits).length > 0;
    const publish = (): void => {
      if (!isEdited) context.publish(listingReport(detail(), revisions, { status: 'partial' }));
    };
    const lanes = new Queue(ITEMS_AT_ONCE);
    await Promise.all(goals.map((item) => lanes.run(() => item.pursue(publish))));
    const verdicts = goals.flatMap(({ dossier }) => dossier.verdicts);
    return listingReport(detail(), revisions, overallVerdict(verdicts, context.cancelled));
  },
};
