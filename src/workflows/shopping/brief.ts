import * as v from 'valibot';
import { clip } from '../../common/text';
import { withoutLinks } from '../../evidence/links';
import { findPrices, parsePrice } from '../../evidence/price';
import type { StepContext } from '../../research/context';
import type { Problem } from '../../research/run';
import type { Money } from '../../tree/node';
import { bullets, DATA_RULE, paragraphs, tagged } from '../shared/prompts';
import { sharesTerm } from '../shared/terms';
import { TEMPERATURES } from './limits';

/** What the user asked for, unchanged, and what was around it. */
export interface Wish {
  readonly goal: string;
  /** The previous turn and the selected node. */
  readonly surroundings: string;
  /** For prompts, such as "United Kingdom". */
  readonly market: string;
  readonly currency: string;
}

/** The model's reading of the wish. */
export interface Brief {
  readonly topic: string;
  readonly searchTerms: string;
  readonly budget: Money | null;
  /** Names or domains. */
  readonly vendors: readonly string[];
}

const briefSchema = v.object({
  product: v.pipe(v.string(), v.nonEmpty()),
  searchTerms: v.string(),
  budget: v.nullish(v.union([v.string(), v.number()])),
  vendors: v.optional(v.array(v.string()), []),
});

const LONGEST_TOPIC = 100;
const REQUEST_WORDS =
  /^(?:(?:please|can you|i(?:'m| am)? (?:need|want|would like|looking for)|to|find(?: me)?|buy|get me|shop for|where (?:can|do) i (?:buy|get)|compare prices (?:for|of)|what(?:'s| is)|(?:best )?prices? (?:of|for|on)|cheapest|best|the|an?|some)\s+)+/i;
const BUDGET_WORDS =
  /(?:,? (?:and |with |for )?(?:an? )?(?:price )?)?\b(?:under|below|less than|lower than|up to|at most|max(?:imum)?|budget(?: of| is)?|no more than) /gi;
const NOT_MONEY = /^\d[\d.,]* ?(?!k\b|from\b|at\b|for\b|with\b|and\b|in\b)[\p{L}"%]/u;
const VENDOR_WORDS =
  /\s(?:from|at|on) ((?:\p{Lu}[\p{L}&]*\s?){1,3}|[\w-]+(?:\.[a-z]{2,})+|amazon|newegg|walmart|best ?buy)(?=\s|[.,?!]?$)/u;

export function describeWish({ goal, surroundings, market, currency }: Wish): string {
  return paragraphs(
    surroundings && tagged('context', surroundings),
    `The user shops in ${market}, in ${currency}.`,
    tagged('question', goal),
  );
}

/** "under $900" and "below 900" are budgets; "under 2 kg" is not. */
function budgetIn({ goal, currency }: Wish): { budget: Money; start: number } | null {
  for (const { 0: words, index } of goal.matchAll(BUDGET_WORDS)) {
    const rest = goal.slice(index + words.length);
    const [priced] = findPrices(rest, { defaultCurrency: currency });
    const bare =
      /^\d/.test(rest) && !NOT_MONEY.test(rest) ? parsePrice(rest.split(' ')[0] ?? '') : null;
    const price = priced && priced.start <= 1 ? priced : bare;
    if (price)
      return {
        budget: { amount: price.amount, currency: price.currency ?? currency },
        start: index,
      };
  }
  return null;
}

/** Stands in when the model gives no usable reading. */
export function readWishLocally(wish: Wish): Brief {
  const stated = budgetIn(wish);
  const vendor = VENDOR_WORDS.exec(wish.goal);
  const end = Math.min(stated?.start ?? Infinity, vendor?.index ?? Infinity);
  const words = withoutLinks(wish.goal.slice(0, end))
    .replace(REQUEST_WORDS, '')
    .replace(/[\s.,?!]+$/, '');
  const topic = clip(words || wish.goal, LONGEST_TOPIC);
  return {
    topic,
    searchTerms: topic,
    budget: stated?.budget ?? null,
    vendors: vendor?.[1] ? [vendor[1].trim()] : [],
  };
}

/** A budget counts only if the user wrote that amount. */
function checkedBudget(text: string, wish: Wish): Money | null {
  const price = parsePrice(text, { defaultCurrency: wish.currency });
  const words = `${wish.goal}\n${wish.surroundings}`;
  const written = findPrices(words, { defaultCurrency: wish.currency }).find(
    ({ amount }) => amount === price?.amount,
  );
  if (written) return { amount: written.amount, currency: written.currency ?? wish.currency };
  const isBareNumber =
    price && words.split(/\s+/).some((word) => parsePrice(word)?.amount === price.amount);
  return isBareNumber ? { amount: price.amount, currency: wish.currency } : null;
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
        'product: what is wanted, in a few words, without price, vendor or "cheapest".',
        "searchTerms: what to type into a shop's search box.",
        'budget: the most that the user will pay, as they wrote it, or null.',
        'vendors: the web domains of the shops that the user names, and no others.',
      ]),
      DATA_RULE,
    ),
    prompt: describeWish(wish),
  });
  const local = readWishLocally(wish);
  const isOnTopic =
    value &&
    sharesTerm(`${value.product} ${value.searchTerms}`, `${wish.goal} ${wish.surroundings}`);
  // A request such as "something to keep my coffee hot" may share no word with its product.
  if (!value || !(isOnTopic || value.product !== value.searchTerms))
    return { brief: local, problem };
  const topic =
    clip(withoutLinks(value.product).replace(/\s+/g, ' '), LONGEST_TOPIC) || local.topic;
  const searchTerms = clip(withoutLinks(value.searchTerms), LONGEST_TOPIC) || topic;
  const budget = checkedBudget(String(value.budget ?? ''), wish) ?? local.budget;
  const brief = {
    topic,
    searchTerms,
    budget,
    vendors: [...value.vendors, ...local.vendors],
  };
  step.note('Read the request as:', brief);
  return { brief };
}
