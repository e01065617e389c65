import { mean } from '../../common/numbers';
import type { StepContext } from '../../research/context';
import { paragraphs, tagged } from '../../research/steps/prompts';
import type { Verdict } from '../../research/steps/verdict';
import { confidenceOf, type Fact, type FieldKey, labelsOf, winnerOf } from './fields';
import type { Subject } from './identify';
import type { Identity, Marketplace } from './item';
import { CATALOGUE_FIELDS, CATALOGUE_RULES, lookUp, withCertainty } from './look-up';
import { searchFor } from './prompts';

const BASICS: readonly FieldKey[] = ['listingTitle', 'listingDescription', 'price', 'condition'];

/** What a draft needs before it is ready. One field of each list is enough. */
const NEEDS: Record<Marketplace, readonly (readonly FieldKey[])[]> = {
  eBay: [['brand'], ['model', 'mpn'], ['category']],
  Amazon: [['brand'], ['model', 'mpn'], ['category'], ['upc', 'ean', 'asin']],
  Other: [['category']],
};

export function missingFields(
  marketplace: Marketplace,
  has: (field: FieldKey) => boolean,
): FieldKey[] {
  const needs = [...BASICS.map((field) => [field]), ...NEEDS[marketplace]];
  return needs.flatMap((anyOf) => (anyOf.some(has) ? [] : anyOf.slice(0, 1)));
}

/** A search is worth making for a value that is less sure than this share of the identification. */
const WEAK = 0.8;

export async function gatherMetadata(
  step: StepContext,
  { item, clues, market }: Subject,
  identity: Identity,
): Promise<{ facts: Fact[]; verdict?: Verdict }> {
  const known = [...clues.facts, ...identity.facts];
  const wanted = CATALOGUE_FIELDS.filter((field) => {
    if (item.followUp) return item.followUp.wanted.includes(field);
    const winner = winnerOf(field, known);
    return !winner || winner.doubt || confidenceOf(winner) < WEAK * identity.confidence;
  });
  const search = {
    query: `${identity.name} specifications`,
    instructions: searchFor(
      `Find the facts that a listing on ${item.marketplace} lacks. The category is the marketplace's own.`,
      CATALOGUE_RULES,
      market,
    ),
    prompt: paragraphs(tagged('product', identity.name), `Wanted: ${labelsOf(wanted)}.`),
  };
  const found = wanted.length > 0 ? await lookUp(step, search, market) : undefined;
  const facts = withCertainty(found?.facts ?? [], identity.confidence).filter(({ field }) =>
    wanted.some((key) => key === field),
  );
  const winners = CATALOGUE_FIELDS.flatMap((field) => winnerOf(field, [...known, ...facts]) ?? []);
  const missing = missingFields(
    item.marketplace,
    (field) => BASICS.includes(field) || winners.some((fact) => fact.field === field),
  );
  const place = item.marketplace === 'Other' ? 'the marketplace' : item.marketplace;
  const message =
    missing.length > 0 ? `For ${place} it lacks: ${labelsOf(missing)}.` : `Ready for ${place}.`;
  step.conclude({ message, confidence: mean(winners.map(confidenceOf)) ?? 0 });
  return { facts, verdict: found?.verdict };
}
