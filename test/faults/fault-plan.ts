// What a seed stands for: one workflow on one provider, its faults, and when it is interrupted.

import { brandScenario } from '../scenarios/brand';
import { BAKERY, draftScenario } from '../scenarios/draft';
import { LISTING_ITEMS, listingScenario } from '../scenarios/listing';
import { NAMED_SPACING, papersScenario } from '../scenarios/papers';
import { planningScenario } from '../scenarios/planning';
import { pricingScenario } from '../scenarios/pricing';
import { KITCHEN_QUOTE, kitchenScenario } from '../scenarios/quotes';
import { LAPTOP_GOAL, shoppingScenario } from '../scenarios/shopping';
import { createGate, type Handler } from '../stand-in';
import { chance, FAULTS } from './faults';

const VENDORS = ['gemini', 'openai', 'anthropic'] as const;
export const WORKFLOWS: {
  message: string;
  select: string;
  calls: number;
  scenario: () => Handler;
}[] = [
  {
    message: 'research:inverter suppliers',
    select: 'inverters',
    calls: 2,
    scenario: () => planningScenario,
  },
  { message: 'enrich_node', select: 'inverters', calls: 3, scenario: () => planningScenario },
  {
    message: 'deep_research:battery storage',
    select: 'buy',
    calls: 15,
    scenario: () => planningScenario,
  },
  {
    message: 'research_column:lead time',
    select: 'buy',
    calls: 2,
    scenario: () => planningScenario,
  },
  { message: 'price_branch', select: 'buy', calls: 4, scenario: () => pricingScenario },
  { message: 'research_what_matters', select: 'buy', calls: 2, scenario: () => pricingScenario },
  { message: 'refresh_research', select: 'buy', calls: 1, scenario: () => planningScenario },
  {
    message: `shop:${LAPTOP_GOAL}`,
    select: 'inverters',
    calls: 16,
    scenario: () => shoppingScenario,
  },
  {
    message: 'brand_research:Why did Nike salience increase in Q4 2025?',
    select: 'buy',
    calls: 25,
    scenario: () => brandScenario,
  },
  { message: 'research_listing', select: 'surplus', calls: 12, scenario: listingScenario },
  { message: 'papers:spacing', select: 'buy', calls: 1, scenario: () => papersScenario },
  { message: 'look_up_papers', select: 'paper', calls: 1, scenario: () => papersScenario },
  {
    message: `read_quote:${KITCHEN_QUOTE}`,
    select: 'buy',
    calls: 1,
    scenario: () => kitchenScenario,
  },
  { message: `draft_plan:${BAKERY}`, select: 'buy', calls: 1, scenario: () => draftScenario },
];

/** Seeds from 0 up to this number meet every workflow on every provider once. */
export const COMBINATIONS = WORKFLOWS.length * VENDORS.length;
/** These meet every workflow once, and every provider. */
export const ONE_OF_EACH = WORKFLOWS.map((_, at) => at + WORKFLOWS.length * (at % VENDORS.length));

const source = {
  url: 'https://old.example/',
  title: 'Old',
  domain: 'old.example',
  retrieved: '2025-01-01',
};
const evidence = {
  value: '2 weeks',
  question: 'Lead time of Cables',
  quote: '',
  source,
  researched: '2025-01-01',
};
export const PLAN = JSON.stringify({
  id: 'root',
  name: 'Solar farm',
  pattern: 'capex',
  treebeard: { version: 1 },
  children: [
    {
      id: 'buy',
      name: 'Procurement',
      items: [
        { id: 'inverters', name: 'Inverters', cost: 150_000 },
        { id: 'racks', name: 'Racks' },
        {
          id: 'cables',
          name: 'Cables',
          leadTime: '2 weeks',
          treebeard: { evidence: { leadTime: evidence } },
        },
      ],
    },
    { id: 'surplus', name: 'Surplus', items: LISTING_ITEMS.slice(0, 2) },
    { id: 'paper', ...NAMED_SPACING },
  ],
});

export const STATUS =
  /^(Research complete|Partial result|Unsourced answer|Nothing found|Research (failed|stopped))$/;

/** A brand question that a fault kept from being read is put back to the user. */
export const BRAND_REPLIES = {
  'Which brand': 'Nike',
  'Which market': 'UK',
  'Which period': 'Q4 2025',
};

export function faultsFor(seed: number) {
  const dice = chance(seed);
  const { message, select, ...workflow } = WORKFLOWS[seed % WORKFLOWS.length];
  const vendor = VENDORS[Math.floor(seed / WORKFLOWS.length) % VENDORS.length];
  // Every other round of the combinations, the calls that need no search go to the user's own model.
  const hasOwnModel = Math.floor(seed / COMBINATIONS) % 2 === 1;
  const faultRate = dice.of([0.1, 0.3, 0.6, 1]);
  const kind = dice.of([undefined, undefined, 'cancel', 'reload'] as const);
  const interruptAt = dice.below(workflow.calls);
  const scenario = workflow.scenario();
  const [reached, interrupted] = [createGate(), createGate()];
  let isDue = false;
  let calls = 0;

  const respond: Handler = async (request) => {
    const call = calls++;
    const script = request.kind === 'models' ? {} : await scenario(request);
    if (call === interruptAt && kind) {
      isDue = true;
      reached.release();
      await interrupted;
      return script;
    }
    const roll = chance(seed * 1000 + call);
    return roll.next() < faultRate ? roll.of(Object.values(FAULTS))(roll, script) : script;
  };

  /** The call is held until `interrupt` has done its work. Says whether it was due. */
  async function interruptIfDue(interrupt: (how: typeof kind) => unknown) {
    if (!isDue) return false;
    isDue = false;
    await interrupt(kind);
    interrupted.release();
    return true;
  }

  return { vendor, hasOwnModel, message, select, respond, reached, interruptIfDue };
}
