import * as v from 'valibot';
import { clip, oneLine } from '../../common/text';
import { withoutLinks } from '../../evidence/links';
import type { StepContext } from '../../research/context';
import type { Problem } from '../../research/run';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { termsOf } from '../../research/steps/terms';
import { type BudgetReading, readBudget, unreadBudget } from './budget';
import { TEMPERATURES } from './settings';

/** What the user asked for, unchanged, and what was around it. */
export interface Wish {
  readonly goal: string;
  /** The previous turn and the selected node. */
  readonly surroundings: string;
  /** For prompts, such as "United Kingdom". */
  readonly market: string;
  readonly currency: string;
}

export const PRIORITIES = ['cheapest', 'cheapest per item', 'best fit'] as const;

/** What decides between the offers that can be bought. */
export type Priority = (typeof PRIORITIES)[number];

/** The model's reading of the wish. */
export interface Brief {
  /** In the user's own words, since it names a node. */
  readonly topic: string;
  readonly searchTerms: string;
  readonly budget: BudgetReading;
  readonly priority: Priority;
  /** Names or domains. */
  readonly vendors: readonly string[];
}

const briefSchema = v.object({
  product: v.pipe(v.string(), v.nonEmpty()),
  searchTerms: v.string(),
  budgetWords: v.optional(v.string(), ''),
  budgetAmount: v.optional(v.number(), 0),
  budgetCurrency: v.optional(v.string(), ''),
  budgetItems: v.optional(v.number(), 1),
  priority: v.optional(v.picklist(PRIORITIES), 'cheapest'),
  vendors: v.optional(v.array(v.string()), []),
});

const LONGEST_TOPIC = 100;
const REQUEST_WORDS =
  /^(?:(?:please|can you|i(?:'m| am)? (?:need|want|would like|looking for)|to|find(?: me)?|buy|get me|shop for|where (?:can|do) i (?:buy|get)|compare prices (?:for|of)|what(?:'s| is)|(?:best )?prices? (?:of|for|on)|cheapest|best|the|an?|some)\s+)+/i;

export function describeWish({ goal, surroundings, market, currency }: Wish): string {
  return paragraphs(
    surroundings && tagged('context', surroundings),
    `The user shops in ${market}, in ${currency}.`,
    tagged('question', goal),
  );
}

const shortened = (text: string): string => clip(oneLine(withoutLinks(text)), LONGEST_TOPIC);

/** The message itself, for want of a model's name for the product. */
function topicOf({ goal }: Wish): string {
  const words = shortened(goal)
    .replace(REQUEST_WORDS, '')
    .replace(/[\s.,?!]+$/, '');
  return words || clip(goal, LONGEST_TOPIC);
}

function isInUsersWords(name: string, { goal, surroundings }: Wish): boolean {
  const written = termsOf(`${goal} ${surroundings}`);
  const terms = [...termsOf(name)];
  return terms.length > 0 && terms.every((term) => written.has(term));
}

function unreadBrief(wish: Wish): Brief {
  const topic = topicOf(wish);
  const budget = unreadBudget(wish.goal, wish.currency);
  return { topic, searchTerms: topic, budget, priority: 'cheapest', vendors: [] };
}

export async function readWish(
  step: StepContext,
  wish: Wish,
): Promise<{ brief: Brief; problem?: Problem }> {
  const { value, problem } = await step.structure({
    name: 'shopping_brief',
    schema: briefSchema,
    temperature: TEMPERATURES.planner,
    instructions: paragraphs(
      'Read a shopping request. Use the context only where the request refers to it.',
      bullets([
        'product: what is wanted, in a few of the user\'s own words, without price, vendor or "cheapest".',
        "searchTerms: what to type into a shop's search box.",
        'budgetWords: the words that state the budget, copied exactly, a range whole. Empty when there is no upper limit.',
        'budgetAmount: the most that those words allow, as a number, undivided. 0 when there is no upper limit.',
        'budgetCurrency: the ISO 4217 code of the currency that the user names for it, slang included. Empty when they name none.',
        'budgetItems: how many items that amount must pay for together. 1 when it is for each item, or one is wanted.',
        'priority: "best fit" when the user asks for the best or the most suitable, "cheapest per item" when they ask for the lowest price each, else "cheapest".',
        'vendors: the web domains of the shops that the user names, and no others.',
      ]),
      DATA_RULE,
    ),
    prompt: describeWish(wish),
  });
  if (!value) return { brief: unreadBrief(wish), problem };
  const product = shortened(value.product);
  const topic = isInUsersWords(product, wish) ? product : topicOf(wish);
  const brief = {
    topic,
    searchTerms: shortened(value.searchTerms) || topic,
    budget: readBudget(
      {
        words: value.budgetWords,
        amount: value.budgetAmount,
        currency: value.budgetCurrency,
        items: value.budgetItems,
      },
      wish,
    ),
    priority: value.priority,
    vendors: value.vendors,
  };
  step.note('Read the request as:', brief);
  return { brief };
}
