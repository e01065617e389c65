import * as v from 'valibot';
import { clip, counted } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import { findPrices, parsePrice } from '../../evidence/price';
import type { Answer } from '../../evidence/source';
import type { StepContext } from '../../research/context';
import { formatMoney } from '../../tree/format-value';
import { isMoney, type Money } from '../../tree/node';
import { checkValue } from '../shared/check-value';
import { sourceNumbers } from '../shared/digest';
import { Ledger } from '../shared/ledger';
import { writtenPrice } from '../shared/local-fields';
import { cleaned } from '../shared/names';
import type { PlanContext } from '../shared/plan-context';
import { DATA_RULE, paragraphs } from '../shared/prompts';
import { splitProse } from '../shared/split-prose';
import { type Passage, Subjects } from '../shared/subjects';
import { sharesTerm } from '../shared/terms';
import { type Brief, describeWish, type Wish } from './brief';
import type { Offer, Stock, VendorVisit } from './detail';
import { TEMPERATURES } from './limits';
import { citedTo, shopperInstructions, wasRetrieved } from './pages';
import type { Vendor } from './vendors';

export interface Errand {
  readonly wish: Wish;
  readonly brief: Brief;
  readonly context: PlanContext;
  /** What the learning phase suggests looking for. */
  readonly advice: string;
}

const offersSchema = v.object({
  offers: v.array(
    v.object({
      name: v.string(),
      price: v.nullable(v.union([v.string(), v.number()])),
      specs: v.optional(v.array(v.string()), []),
      sources: sourceNumbers,
    }),
  ),
});

type Listed = v.InferOutput<typeof offersSchema>['offers'][number];

const COST = { key: 'cost', label: 'Price', type: 'money' } as const;
const CONFIDENCE = { read: 0.9, searched: 0.7, lostWithoutModel: 0.2 };
const MOST_OFFERS = 10;
const TASK =
  'List the products on sale that fit the request: for each, its full name, current price, stock and main specifications.';
const SOLD_OUT =
  /\b(out of stock|sold out|unavailable|not (currently )?(in stock|available)|discontinued|agotado|ausverkauft|rupture)\b|在庫(切れ|なし)/i;
/** What a kind of product tends to cost is no offer. */
const ADVICE = /\b(expect to|typically|usually|on average|ranges? from|between)\b/i;
const IN_STOCK = /\b(in stock|available|ships (today|in)|en stock|auf lager)\b|在庫あり/i;

function stockIn(text: string): Stock {
  if (SOLD_OUT.test(text)) return 'out of stock';
  return IN_STOCK.test(text) ? 'in stock' : 'unknown';
}

function againstBudget(price: Money, budget: Money | null): Offer['budget'] {
  if (!budget) return 'none';
  if (price.currency !== budget.currency) return 'other currency';
  return price.amount > budget.amount ? 'over' : 'within';
}

function listLocally(ledger: Ledger, context: PlanContext): Listed[] {
  const claims = ledger.entries.map(({ claim }) => claim);
  return splitProse(claims, context).suggestedNodes.map(({ name, description, sources }) => {
    const price = parsePrice(description, { defaultCurrency: context.marketCurrency });
    const isOffer = price?.currency && !ADVICE.test(`${name} ${description}`);
    return { name, price: isOffer ? writtenPrice(price) : null, specs: [], sources: [...sources] };
  });
}

/** An offer stands only if a sentence cited to the vendor holds its price. */
function checkedOffer(
  listed: Listed,
  passages: readonly Passage[],
  ledger: Ledger,
  vendor: Vendor,
  { brief, context }: Errand,
): Omit<Offer, 'confidence'> | null {
  const name = clip(cleaned(listed.name), 140);
  const about = passages.filter(({ isOwn }) => isOwn);
  const stated = {
    field: COST,
    text: String(listed.price ?? ''),
    passages: about,
    numbers: listed.sources,
    question: `Price of ${name} at ${vendor.name}`,
  };
  const checked = checkValue(ledger, stated, context);
  if (!name || !checked || !('evidence' in checked) || !isMoney(checked.value)) return null;
  const support = about.map(({ entry }) => `${entry.titles} ${entry.cited}`).join('\n');
  const isSupported = (text: string): boolean =>
    sharesTerm(text, support) && unsupportedFigures(text, support).length === 0;
  if (!isSupported(listed.name)) return null;

  const { value: price, evidence } = checked;
  const written = findPrices(evidence.quote, { defaultCurrency: price.currency }).find(
    ({ amount }) => amount === price.amount,
  );
  return {
    name,
    price,
    priceAsWritten: written ? evidence.quote.slice(written.start, written.end) : formatMoney(price),
    vendor: vendor.name,
    source: evidence.source,
    evidence,
    stock: stockIn(about.map(({ text }) => text).join(' ')),
    specs: listed.specs.map(cleaned).filter(isSupported).slice(0, 6),
    budget: againstBudget(price, brief.budget),
  };
}

async function offersIn(
  step: StepContext,
  answer: Answer,
  vendor: Vendor,
  errand: Errand,
  confidence: number,
): Promise<Offer[]> {
  const ledger = new Ledger(citedTo(answer, vendor));
  if (!ledger.entries.some(({ cited }) => findPrices(cited).length > 0)) return [];
  const { value } = await step.structure({
    name: 'offers',
    schema: offersSchema,
    temperature: TEMPERATURES.extractor,
    instructions: paragraphs(
      'List the products in the text that are what the user asks for, whatever their price, and no accessories. ' +
        'Give the price to pay now, exactly as written with its currency, or null. Keep specs short.',
      DATA_RULE,
    ),
    prompt: paragraphs(describeWish(errand.wish), ledger.forPrompt()),
  });
  const check = (all: readonly Listed[], sureness: number): Offer[] => {
    const subjects = new Subjects(
      ledger,
      all.map(({ name }) => name),
    );
    return all.slice(0, MOST_OFFERS).flatMap((listed) => {
      const offer = checkedOffer(listed, subjects.passagesOf(listed.name), ledger, vendor, errand);
      if (offer) return [{ ...offer, confidence: sureness }];
      step.note(
        `Dropped "${listed.name}": no sentence cited to ${vendor.domain} holds it with that price.`,
      );
      return [];
    });
  };
  const byModel = check(value?.offers ?? [], confidence);
  if (byModel.length > 0) return byModel;
  // The model may have passed over accessories on purpose, so only the product itself overrules it.
  const local = listLocally(ledger, errand.context);
  const isWanted = ({ name, evidence }: Offer): boolean =>
    !value || sharesTerm(`${name} ${evidence.quote}`, errand.brief.topic);
  return check(local, confidence - CONFIDENCE.lostWithoutModel).filter(isWanted);
}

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
  const visited = (outcome: 'read' | 'searched', offers: Offer[]): VendorVisit => {
    step.conclude({ message: counted(offers.length, 'offer') });
    return { name: vendor.name, outcome, offers };
  };

  if (vendor.searchUrl) {
    const url = vendor.searchUrl + encodeURIComponent(brief.searchTerms.toWellFormed());
    const page = await step.read({ ...prompt, urls: [url] });
    const isRead = wasRetrieved(page, { url, domain: vendor.domain });
    const offers = isRead ? await offersIn(step, page.answer, vendor, errand, CONFIDENCE.read) : [];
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
  const offers = await offersIn(step, found.answer, vendor, errand, CONFIDENCE.searched);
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
