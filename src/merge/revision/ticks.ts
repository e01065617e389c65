import type { ChangeKind, Revision, RowChange } from './compare';

/** What the user has ticked and unticked. Any other change is ticked if it loses no work. */
export interface Ticks {
  readonly byKind?: Readonly<Partial<Record<ChangeKind, boolean>>>;
  readonly byKey: ReadonlyMap<string, boolean>;
}

export const DEFAULT_TICKS: Ticks = { byKey: new Map() };

/** Ticks or unticks every change of these kinds. */
export function withKinds(ticks: Ticks, kinds: readonly ChangeKind[], ticked: boolean): Ticks {
  const others = [...ticks.byKey].filter(([key]) => !kinds.some((kind) => key.startsWith(kind)));
  const byKind = { ...ticks.byKind, ...Object.fromEntries(kinds.map((kind) => [kind, ticked])) };
  return { byKind, byKey: new Map(others) };
}

function isWanted(revision: Revision, change: RowChange, { byKind, byKey }: Ticks): boolean {
  const isDisputed = change.side === 'plan' || change.side === 'both';
  // Any other file may only repeat the figure that research has since replaced.
  const isNewerFigure = change.side === 'file' && change.edit?.loss === 'citation';
  const isSafe =
    (!change.losesWork || isNewerFigure) &&
    !isDisputed &&
    !change.isBeyondFile &&
    !(change.kind === 'removed' && revision.isStranger);
  return change.kind !== 'kept' && (byKey.get(change.key) ?? byKind?.[change.kind] ?? isSafe);
}

/** A row cannot go into a new branch that is left out. */
export function isTicked(revision: Revision, change: RowChange, ticks: Ticks): boolean {
  let next: RowChange | undefined = change;
  while (next && isWanted(revision, next, ticks)) next = next.needs;
  return next === undefined;
}

/** Ticking a row ticks the new branches that it goes into. */
export function withTick(ticks: Ticks, change: RowChange, ticked: boolean): Ticks {
  const byKey = new Map(ticks.byKey).set(change.key, ticked);
  for (let next = change.needs; ticked && next; next = next.needs) byKey.set(next.key, true);
  return { ...ticks, byKey };
}
