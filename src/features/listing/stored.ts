// Earlier pages of this format work a draft out from `facts` and `comparables`, and know nothing of
// doubts or conditions. So whatever must not count in full is stored where they do not look.
import { asCondition, conditionFit } from './condition';
import { conflictOver } from './conflicts';
import { type Fact, winnerOf } from './fields';
import type { Comparable, Dossier, ListingDetail, Revisions } from './item';
import { valuationOf } from './valuation';

/** With their places in the whole list, in order. */
type Withheld<Value> = readonly { readonly at: number; readonly value: Value }[];

interface StoredDossier extends Dossier {
  readonly withheldFacts?: Withheld<Fact>;
  readonly withheldComparables?: Withheld<Comparable>;
}

export interface StoredDetail extends ListingDetail {
  readonly dossiers: readonly StoredDossier[];
}

function split<Value>(
  values: readonly Value[],
  isPlain: (value: Value, at: number) => boolean,
): [Value[], Withheld<Value>] {
  const withheld = values.flatMap((value, at) => (isPlain(value, at) ? [] : [{ at, value }]));
  return [values.filter(isPlain), withheld];
}

function joined<Value>(plain: readonly Value[], withheld: Withheld<Value> = []): Value[] {
  const values = [...plain];
  for (const { at, value } of withheld) values.splice(at, 0, value);
  return values;
}

function storedDossier(dossier: Dossier, { edits, settings }: Revisions): StoredDossier {
  const own = edits[dossier.item.id];
  const { rows, doubt } = valuationOf(dossier, own, settings);
  const ours = asCondition(own?.fields?.condition ?? winnerOf('condition', dossier.facts)?.value);
  const [facts, withheldFacts] = split(
    dossier.facts,
    (fact) => !fact.doubt && !fact.via && !conflictOver(fact.field, dossier.facts),
  );
  const [comparables, withheldComparables] = split(dossier.comparables, (one, at) => {
    const { checked, condition } = rows[at] ?? {};
    const isSure = checked || !(one.doubt || one.isUnread);
    return !doubt && isSure && conditionFit(ours, condition) === 'same';
  });
  return {
    ...dossier,
    facts,
    comparables,
    ...(withheldFacts.length > 0 && { withheldFacts }),
    ...(withheldComparables.length > 0 && { withheldComparables }),
  };
}

export function toStored(detail: ListingDetail, revisions: Revisions): StoredDetail {
  return { ...detail, dossiers: detail.dossiers.map((one) => storedDossier(one, revisions)) };
}

export function fromStored(detail: StoredDetail): ListingDetail {
  const dossiers = detail.dossiers.map(({ withheldFacts, withheldComparables, ...dossier }) => ({
    ...dossier,
    facts: joined(dossier.facts, withheldFacts),
    comparables: joined(dossier.comparables, withheldComparables),
  }));
  return { ...detail, dossiers };
}
