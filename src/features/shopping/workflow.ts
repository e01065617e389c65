import * as v from 'valibot';
import { capitalised, clip } from '../../common/text';
import { ADDRESS, hostOf, isWebUrl } from '../../evidence/links';
import type { RunContext } from '../../research/context';
import { CANCELLED, isHopeless } from '../../research/problems';
import type { Report } from '../../research/report';
import { planContextOf } from '../../research/steps/plan-context';
import { bullets, paragraphs, tagged } from '../../research/steps/prompts';
import type { Verdict } from '../../research/steps/verdict';
import type { Workflow, WorkflowRequest } from '../../research/workflow';
import { currencyOfMarket } from '../../text/currencies';
import { type Brief, readWish, type Wish } from './brief';
import { type Comparison, compareOffers } from './compare';
import { CORRECTIONS_KEY, type Corrections } from './corrections';
import type { Listing, ShoppingDetail, VendorVisit } from './detail';
import { type Errand, visitVendor } from './find';
import { type Insight, labelOf, textsOf } from './intelligence';
import { Learning } from './learn';
import { type Prior, priorsOf, type Reuse, reuseFor } from './prior';
import type { Landing } from './proposal';
import { withSubject } from './quoted';
import { finalReport, reportSoFar } from './report';
import { LIMITS, type Limits, SHOPPING_SECTION, shoppingSettingsSchema } from './settings';
import { type ResearchState, type SearchResult, stateDocument } from './state';
import { chooseVendors, type Vendor, vendorsIn, vendorsNamed } from './vendors';

interface ShoppingInput extends Landing {
  readonly wish: Wish;
  readonly priors: readonly Prior[];
  readonly isFreshLook: boolean;
  readonly listed: readonly Vendor[];
  readonly vendorCount: number;
  readonly limits: Limits;
}

const LONGEST_GOAL = 2000;
const FRESH_LOOK = /\b(fresh look|from scratch)\b/i;

function surroundingsOf({
  tree,
  selection,
  earlier,
  followsUp,
  shareTree,
}: WorkflowRequest): string {
  const node = shareTree ? tree.get(selection.at(-1) ?? '') : undefined;
  const previous = followsUp ?? earlier.at(-1);
  const lines = [
    previous && `Previous turn: ${previous.title}. ${previous.report?.summary ?? ''}`,
    node && `Selected in the plan: ${node.name}. ${node.description}`,
  ];
  return lines.flatMap((line) => (line ? [clip(line.trim(), 500)] : [])).join('\n');
}

function regionOf(market: string, locale: string): string {
  const chosen = /^[a-z]{2}$/i.test(market.trim()) ? market.trim().toUpperCase() : undefined;
  return chosen ?? new Intl.Locale(locale || 'en').maximize().region ?? 'US';
}

function pagesNamedIn(goal: string): SearchResult[] {
  const addresses = (goal.match(new RegExp(ADDRESS, 'g')) ?? []).map((address) =>
    address.replace(/^www\./, 'https://$&'),
  );
  return addresses.filter(isWebUrl).map((url) => {
    const domain = hostOf(url).replace(/^www\./, '');
    return { url, title: domain, domain, snippet: 'Given by the user.', score: 10 };
  });
}

function startingState({ wish }: ShoppingInput, topic: string, reuse: Reuse): ResearchState {
  return {
    goal: wish.goal,
    priorContext: paragraphs(wish.surroundings, reuse.text),
    topic,
    queries: [],
    results: pagesNamedIn(wish.goal),
    visited: [],
    insights: reuse.insights,
    status: reuse.extent === 'full' ? 'done' : 'in progress',
  };
}

function adviceFrom(insights: readonly Insight[]): string {
  const lines = insights
    .filter(({ kind }) => kind !== 'vendor')
    .slice(0, 20)
    .map((insight) => `${labelOf(insight)}: ${withSubject(insight)}`);
  return lines.length > 0 ? tagged('advice', bullets(lines)) : '';
}

async function learn(
  input: ShoppingInput,
  context: RunContext,
  brief: Brief,
): Promise<ShoppingDetail> {
  const { wish, limits } = input;
  const { today } = input.context;
  // A mended topic renames the result, but what is reused was settled before any search was paid for.
  const topic = await context.once('topic', async () => brief.topic);
  const reuse = reuseFor(topic, input.priors, input.isFreshLook);
  const detailOf = (state: ResearchState): ShoppingDetail => ({
    goal: wish.goal,
    budget: brief.budget.limit,
    currency: wish.currency,
    reuse: { extent: reuse.extent, text: reuse.text },
    stateDocument: stateDocument(state),
    intelligence: { topic: brief.topic, date: reuse.date ?? today, insights: state.insights },
    vendors: [],
    readings: { budget: brief.budget, priority: brief.priority, listings: [], groups: [] },
    products: [],
  });
  const publish = (state: ResearchState): void => context.publish(reportSoFar(detailOf(state)));
  const setting = { wish, searchTerms: brief.searchTerms, plan: input.context, limits };
  const start = startingState(input, topic, reuse);
  publish(start);
  const end =
    reuse.extent === 'full' ? start : await new Learning(context, start, setting).run(publish);
  publish(end);
  return detailOf(end);
}

async function find(
  input: ShoppingInput,
  context: RunContext,
  brief: Brief,
  insights: readonly Insight[],
): Promise<VendorVisit[]> {
  if (context.cancelled) return [];
  // Settled once, so that reading the advice again does not pay for every vendor again.
  const { advice, hinted } = await context.once('advice', async () => ({
    advice: adviceFrom(insights),
    hinted: textsOf(insights, 'vendor'),
  }));
  const errand: Errand = { wish: input.wish, brief, context: input.context, advice };
  const mentions = { wished: brief.vendors, hinted, listed: input.listed };
  const chosen = await context.once('vendors', async () =>
    chooseVendors(mentions, input.vendorCount),
  );
  const named = vendorsNamed(brief.vendors, input.listed).slice(0, input.vendorCount);
  const added = named.filter(({ domain }) => !chosen.some((vendor) => vendor.domain === domain));
  return Promise.all(
    [...chosen, ...added].map((vendor) =>
      context.step(
        { id: `vendor-${vendor.domain}`, title: vendor.name, group: 'Phase 2: find' },
        (step) => visitVendor(step, vendor, errand),
      ),
    ),
  );
}

async function compare(
  context: RunContext,
  wish: Wish,
  listings: readonly Listing[],
  insights: readonly Insight[],
): Promise<Comparison> {
  if (listings.length === 0) return { listings, groups: [] };
  return context.step({ id: 'recommend', title: 'Compare the offers' }, (step) =>
    compareOffers(step, wish, listings, insights),
  );
}

function troubleIn(visits: readonly VendorVisit[], cancelled: boolean): Verdict | undefined {
  if (cancelled) return { status: 'partial', message: CANCELLED.message };
  const problem = visits.every((visit) => visit.problem) ? visits[0]?.problem : undefined;
  return problem && { status: 'failed', message: problem.message };
}

export const shoppingWorkflow: Workflow<ShoppingInput, ShoppingDetail> = {
  id: 'shop',

  prepare(request) {
    const node = request.tree.get(request.destination ?? request.selection.at(-1) ?? '');
    const goal = clip(
      request.text.trim() || request.followsUp?.title || node?.name.trim() || '',
      LONGEST_GOAL,
    );
    if (!goal)
      return {
        refusal: 'Say what to buy, such as "shop:a 27-inch monitor under $300", or select a node.',
      };
    const settings = v.parse(shoppingSettingsSchema, request.settings(SHOPPING_SECTION) ?? {});
    const region = regionOf(settings.market, request.locale);
    const currency = currencyOfMarket(region) ?? 'USD';
    const market = new Intl.DisplayNames('en', { type: 'region' }).of(region) ?? region;
    const input = {
      wish: { goal, surroundings: surroundingsOf(request), market, currency },
      context: { ...planContextOf(request), marketCurrency: currency },
      priors: priorsOf(request),
      isFreshLook: request.extras?.freshLook === true || FRESH_LOOK.test(goal),
      listed: vendorsIn(region, settings.vendors),
      vendorCount: settings.vendorCount,
      limits: LIMITS,
      destination: node?.id ?? null,
    };
    return { title: capitalised(clip(goal, 120)), input, options: { country: region } };
  },

  more: ({ wish }) => ({ text: wish.goal, extras: { freshLook: true } }),

  async run(input, context): Promise<Report<ShoppingDetail>> {
    const { wish } = input;
    const { brief: asRead, problem } = await context.step(
      { id: 'brief', title: 'Read the request' },
      async (step) => {
        const reading = await readWish(step, wish);
        if (reading.problem && isHopeless(reading.problem)) return reading;
        step.conclude({ status: 'completed', message: reading.brief.topic });
        return { brief: reading.brief };
      },
    );
    if (problem) {
      const status = context.cancelled ? 'partial' : 'failed';
      return { status, message: problem.message, summary: '', sections: [], sources: [] };
    }

    // Reading the request again mends its budget, and keeps the searches that were paid for.
    const searchTerms = await context.once('search-terms', async () => asRead.searchTerms);
    const brief = { ...asRead, searchTerms };
    const learned = await learn(input, context, brief);
    const { insights } = learned.intelligence;
    const visits = await find(input, context, brief, insights);
    const listings = visits.flatMap(({ offers }) => offers);
    const compared = await compare(context, wish, listings, insights);
    const found = {
      ...learned,
      vendors: visits.map(({ offers: _offers, problem: _problem, ...visit }) => visit),
      readings: { budget: brief.budget, priority: brief.priority, ...compared },
    };
    const corrections = await context.once<Corrections>(CORRECTIONS_KEY, async () => ({}));
    return finalReport(found, input, corrections, troubleIn(visits, context.cancelled));
  },
};
