import { counted } from '../../common/text';
import type { StepContext } from '../../research/context';
import type { PlanContext } from '../../research/steps/plan-context';
import { paragraphs } from '../../research/steps/prompts';
import { type Brief, describeWish, type Wish } from './brief';
import type { Listing, VendorVisit } from './detail';
import { offersIn } from './offers';
import { shopperInstructions, wasRetrieved } from './pages';
import type { Vendor } from './vendors';

export interface Errand {
  readonly wish: Wish;
  readonly brief: Brief;
  readonly context: PlanContext;
  /** What the learning phase suggests looking for. */
  readonly advice: string;
}

const CONFIDENCE = { read: 0.9, searched: 0.7 };
const TASK =
  'List the products on sale that fit the request: for each, its full name, current price, stock, condition and main specifications.';

/** Phase 2, for one vendor: its own search page, else a search limited to its site. */
export async function visitVendor(
  step: StepContext,
  vendor: Vendor,
  errand: Errand,
): Promise<VendorVisit> {
  const { wish, brief, context, advice } = errand;
  const prompt = {
    instructions: shopperInstructions(context.today, TASK),
    prompt: paragraphs(describeWish(wish), advice),
  };
  const visited = (outcome: 'read' | 'searched', offers: Listing[]): VendorVisit => {
    step.conclude({ message: counted(offers.length, 'offer') });
    return { name: vendor.name, outcome, offers };
  };

  if (vendor.searchUrl) {
    const url = vendor.searchUrl + encodeURIComponent(brief.searchTerms.toWellFormed());
    const page = await step.read({ ...prompt, urls: [url] });
    const isRead = wasRetrieved(page, { url, domain: vendor.domain });
    const offers = isRead
      ? await offersIn(step, page.answer, { ...errand, vendor, confidence: CONFIDENCE.read })
      : [];
    if (offers.length > 0) return visited('read', offers);
    step.note(
      isRead
        ? 'The page gave no cited price.'
        : 'The page was not retrieved, so nothing from it is used.',
    );
  }
  const found = await step.search({
    ...prompt,
    query: brief.searchTerms,
    onlyDomains: [vendor.domain],
  });
  const offers = await offersIn(step, found.answer, {
    ...errand,
    vendor,
    confidence: CONFIDENCE.searched,
  });
  if (offers.length > 0 && !found.problem) return visited('searched', offers);
  const message =
    found.problem?.message ?? 'Neither its page nor a search of its site gave a price.';
  step.conclude({ status: 'failed', message });
  return {
    name: vendor.name,
    outcome: offers.length > 0 ? 'searched' : 'failed',
    offers,
    message,
    problem: found.problem,
  };
}
