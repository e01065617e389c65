import type { Source } from '../../evidence/source';
import { isBlank } from '../../fields/values';
import type { Suggestion } from '../../merge/proposal';
import { uniqueSources } from '../../research/steps/findings';
import { type DraftField, type ListingDraft, YOUR_EDIT } from './draft';
import { COPY_FIELDS } from './fields';
import { OWN_WORK_NOTES } from './item';
import { isCounted } from './pricing';
import { percentDown } from './scores';

export function pagesBehind({ dossier, fields, valuation }: ListingDraft): Source[] {
  const citations = [dossier.identity?.citation, ...fields.map(({ citation }) => citation)];
  const priced = valuation.estimate ? valuation.rows.filter(isCounted) : [];
  return uniqueSources([...citations, ...priced].flatMap((cited) => cited?.source ?? []));
}

function byKey<Value>(
  fields: readonly DraftField[],
  pick: (field: DraftField) => Value | false | undefined,
): Record<string, Value> {
  const entries = fields.map((field) => [field.key, pick(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== false && value !== undefined));
}

/** An amber value starts unticked when it is doubted, is a guess's, or no cited page stands behind it. */
function doubtOf(draft: ListingDraft, field: DraftField): string | false {
  if (field.doubt) return field.doubt;
  const isCited = field.citation !== undefined || field.key.startsWith('price');
  const isDoubted = field.isFlagged && (draft.isBestGuess || !isCited);
  return isDoubted && `${percentDown(field.confidence)} confidence. ${field.why}`;
}

/** A node lists its sources as one, so it must say which of its values they do not stand behind. */
function noteOn(filled: readonly DraftField[]): string {
  const own = filled.filter(({ citation, origin }) => !citation && origin !== YOUR_EDIT);
  return [
    own.some(({ key }) => COPY_FIELDS.includes(key)) && OWN_WORK_NOTES.copy,
    own.some(({ key }) => key.startsWith('price')) && OWN_WORK_NOTES.price,
  ]
    .filter(Boolean)
    .join('\n');
}

export function suggestionOf(draft: ListingDraft, researched: string): Suggestion {
  const { item } = draft.dossier;
  const filled = draft.fields.filter(({ value }) => !isBlank(value));
  const fieldDoubts = byKey(filled, (field) => doubtOf(draft, field));
  const notes = noteOn(filled);
  const isAllDoubted = filled.every(({ key }) => Object.hasOwn(fieldDoubts, key));
  return {
    key: item.id,
    name: item.name,
    ...(item.nodeId && { target: item.nodeId }),
    ...(notes && { notes }),
    sources: pagesBehind(draft),
    fields: byKey(filled, ({ value }) => value),
    seen: byKey(filled, ({ key }) => item.present[key] ?? null),
    evidence: byKey(filled, ({ value, label, citation }) => {
      const question = `${label} of ${draft.dossier.identity?.name ?? item.name}`;
      return citation && { value, question, researched, ...citation };
    }),
    fieldDoubts: {
      ...fieldDoubts,
      ...(notes && isAllDoubted && { notes: 'Tick it with the title, text or price.' }),
    },
  };
}
