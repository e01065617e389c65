import { formatValue, kindOf } from '../../fields/values';
import { findSemanticDuplicate } from '../../merge/items';
import { isGeneric, plainName, profileOf } from '../../merge/match/profile';
import { appendNotes } from '../../merge/merge-rule';
import type { Suggestion } from '../../merge/proposal';
import type { Finding } from '../../research/report';
import { uniqueSources } from '../../research/steps/findings';
import { saysTheSame } from '../../research/steps/says-the-same';
import type { FieldEvidence } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import type { Branch } from './follow-up';

/** Two or more cited statements about one matter that do not agree. */
export interface Disagreement {
  readonly about: string;
  readonly sides: readonly Finding[];
}

interface Kept {
  readonly name: string;
  readonly branch: string;
  /** The user's node that its question is about, if any. */
  readonly about?: string;
  suggestion: Suggestion;
}

const canConflict = (field: FieldDefinition): boolean => !kindOf(field).isProse;

const stated = ({ value, source }: FieldEvidence): string =>
  `${formatValue(value)} (${source.domain || source.title})`;

function sideOf({ value, quote, source }: FieldEvidence): Finding {
  return { topic: formatValue(value), detail: quote, sources: [source] };
}

const isSure = ({ evidence, fieldDoubts }: Suggestion, key: string): boolean =>
  evidence?.[key] !== undefined && fieldDoubts?.[key] === undefined;

/** The first one's words and values win. The second fills what is missing, and adds its sources. */
function united(first: Suggestion, second: Suggestion): Suggestion {
  const gained = Object.entries(second.evidence ?? {}).filter(
    ([key]) => !first.evidence?.[key] && isSure(second, key),
  );
  const doubts = Object.entries(first.fieldDoubts ?? {}).filter(
    ([key]) => !gained.some(([own]) => own === key),
  );
  const addsDescription =
    second.description !== first.description && !second.fieldDoubts?.description;
  return {
    ...first,
    // What one question only mentions, another may offer.
    ...(first.role === 'fact' && second.role && { role: second.role }),
    notes: appendNotes(first.notes ?? '', addsDescription ? (second.description ?? '') : ''),
    fields: {
      ...first.fields,
      ...Object.fromEntries(gained.map(([key, { value }]) => [key, value])),
    },
    evidence: { ...first.evidence, ...Object.fromEntries(gained) },
    fieldDoubts: Object.fromEntries(doubts),
    sources: uniqueSources([...(first.sources ?? []), ...(second.sources ?? [])]),
    children: [...(first.children ?? []), ...(second.children ?? [])],
  };
}

/** Keeps each thing once, under the first sub-question that found it with a source. */
export class BranchMerge {
  readonly disagreements: Disagreement[] = [];
  readonly #kept: Kept[] = [];
  readonly #fields: readonly FieldDefinition[];

  constructor(branches: readonly Branch[], fields: readonly FieldDefinition[]) {
    this.#fields = fields;
    const all = branches.flatMap(({ question, results }) =>
      results.flatMap(({ suggestions }) =>
        suggestions.map((suggestion) => ({
          name: suggestion.name,
          branch: question.id,
          about: question.nodeId,
          suggestion,
        })),
      ),
    );
    const citedFirst = all.toSorted(
      (a, b) => Number(Boolean(a.suggestion.doubt)) - Number(Boolean(b.suggestion.doubt)),
    );
    for (const entry of citedFirst) this.#take(entry);
  }

  suggestionsOf(branch: string): Suggestion[] {
    return this.#kept.filter((kept) => kept.branch === branch).map(({ suggestion }) => suggestion);
  }

  #take(entry: Kept): void {
    const { suggestion } = entry;
    const isGeneral = isGeneric(profileOf(entry));
    // Each of two items in the plan may need its own plumbing.
    const isInReach = ({ branch, about }: Kept): boolean =>
      branch === entry.branch ||
      (!isGeneral && (about === entry.about || Boolean(suggestion.proper)));
    // The stand for an oven shares its model code, and is not that oven.
    const isOfItsKind = (kept: Kept): boolean =>
      kept.suggestion.role === suggestion.role || plainName(kept.name) === plainName(entry.name);
    const candidates = this.#kept.filter(isInReach).filter(isOfItsKind);
    const twin = findSemanticDuplicate(
      candidates.map((kept) => ({ name: kept.name, kept })),
      { name: entry.name },
    )?.kept;
    if (!twin) this.#kept.push(entry);
    else if (!suggestion.doubt)
      twin.suggestion = this.#withConflicts(united(twin.suggestion, suggestion), suggestion);
  }

  /** A disputed value starts unticked, and both sides go into the notes. */
  #withConflicts(kept: Suggestion, other: Suggestion): Suggestion {
    let result = kept;
    for (const field of this.#fields.filter(canConflict)) {
      const [ours, theirs] = [kept.evidence?.[field.key], other.evidence?.[field.key]];
      if (!ours || !theirs || saysTheSame(ours.value, theirs.value)) continue;
      // One that a guard doubts is more likely misread than disputed.
      if (!isSure(other, field.key) && isSure(kept, field.key)) continue;
      const both = `Sources disagree on ${field.label.toLowerCase()}: ${stated(ours)} or ${stated(theirs)}.`;
      if (result.notes?.includes(both)) continue;
      this.disagreements.push({
        about: `${field.label} of ${kept.name}`,
        sides: [ours, theirs].map(sideOf),
      });
      const fieldDoubts = { ...result.fieldDoubts, [field.key]: both };
      result = { ...result, fieldDoubts, notes: appendNotes(result.notes ?? '', both) };
    }
    return result;
  }
}
