import { formatValue, isBlank } from '../../fields/values';
import type { Run } from '../../research/run';
import type { WorkflowRequest } from '../../research/workflow';
import { changesProduct } from './corrections';
import { fieldIn, type ListingDraft } from './draft';
import { COPY_FIELDS, type Fact, type FieldKey } from './fields';
import { refreshed } from './gather-items';
import type { FollowUp, Item, ItemEdits } from './item';
import { CATALOGUE_FIELDS } from './look-up';
import { draftsOf, revisionsOf } from './report';

/** The user's corrections stand in for what they replaced, so that new copy is written from them. */
function factsToKeep({ dossier, corrections }: ListingDraft, isOtherProduct: boolean): Fact[] {
  const replaced = [...COPY_FIELDS, ...corrections.map(({ key }) => key)];
  const kept = dossier.facts.filter(
    ({ field, citation }) => !replaced.includes(field) && !(isOtherProduct && citation),
  );
  const own = corrections
    .filter(({ to }) => to !== '')
    .map(({ key, to }): Fact => ({ field: key, value: to, kind: 'user', certainty: 1 }));
  return [...kept, ...own];
}

/** An item of which only the name is left: all that was searched for was another product's. */
function afterRenaming(draft: ListingDraft): Omit<FollowUp, 'plan'> {
  const names = [fieldIn(draft, 'brand'), fieldIn(draft, 'model')].filter(
    ({ value }) => !isBlank(value),
  );
  const name = names.map(({ value }) => formatValue(value)).join(' ');
  const own = names.map(
    ({ key, value, isEdited }): Fact => ({
      field: key,
      value,
      kind: 'user',
      certainty: 1,
      ...(!isEdited && { via: 'research' }),
    }),
  );
  const others = factsToKeep(draft, true).filter(
    ({ field }) => !own.some((fact) => fact.field === field),
  );
  const open = CATALOGUE_FIELDS.filter((key) => !fieldIn(draft, key).isEdited);
  return {
    identity: { name, confidence: 1, reason: 'You named it.', facts: [] },
    facts: [...others, ...own],
    comparables: [],
    wanted: ['price', ...open],
  };
}

/** No search can tell an item's condition, or settle what the seller disputes. */
function flaggedIn({ fields }: ListingDraft): FieldKey[] {
  return fields
    .filter(({ key, isFlagged, isDisputed }) => isFlagged && !isDisputed && key !== 'condition')
    .filter(({ key, isEdited }) => !isEdited && key !== 'priceRange')
    .map(({ key }) => key);
}

/** `null` when nothing is left to research, and `undefined` when all must be done again. */
function followUpOf(draft: ListingDraft | undefined): FollowUp | null | undefined {
  if (!draft) return undefined;
  const { plan, identity, comparables } = draft.dossier;
  if (draft.corrections.some(changesProduct)) return { plan, ...afterRenaming(draft) };
  if (!identity || draft.isBestGuess) return undefined;
  const wanted = flaggedIn(draft);
  if (wanted.length === 0) return null;
  const isConfirmed = fieldIn(draft, 'model').isEdited && !isBlank(fieldIn(draft, 'model').value);
  return {
    plan,
    identity: isConfirmed ? { ...identity, confidence: 1, reason: 'You confirmed it.' } : identity,
    facts: factsToKeep(draft, false),
    comparables,
    wanted,
  };
}

/** For "Research more": the items that have flagged fields, with all that is known of them. */
export function itemsToFollowUp(
  request: WorkflowRequest,
  earlier: Run,
): { items: Item[]; edits: Record<string, ItemEdits> } {
  const drafts = new Map(draftsOf(earlier).map((draft) => [draft.dossier.item.id, draft]));
  const items = (earlier.input as { items: readonly Item[] }).items.flatMap((item) => {
    const followUp = followUpOf(drafts.get(item.id));
    return followUp === null ? [] : [refreshed(request, item, followUp)];
  });
  const { edits } = revisionsOf(earlier);
  return { items, edits: Object.fromEntries(items.map(({ id }) => [id, edits[id] ?? {}])) };
}

/** One for the wanted facts, and one for the price. */
export function searchesFor({ wanted }: FollowUp): number {
  const wantsFacts = CATALOGUE_FIELDS.some((field) => wanted.includes(field));
  return Number(wantsFacts) + Number(wanted.includes('price'));
}
