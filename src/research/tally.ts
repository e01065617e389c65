import type { Preview, PreviewRow } from '../merge/preview-types';
import type { Proposal, Suggestion } from '../merge/proposal';
import type { Tally } from './run';

const NO_TALLY: Tally = { taken: [], needless: [] };

const cellKeyOf = ({ key }: Suggestion, field: string): string => `${key}:${field}`;

/** Values for a row of the plan can be taken one by one, so each is a suggestion of its own. */
const cellsOf = ({ target, fields = {} }: Suggestion): string[] =>
  target === undefined ? [] : Object.keys(fields);

function keysOf(suggestion: Suggestion): string[] {
  if (suggestion.heading || suggestion.confirms) return [];
  const cells = cellsOf(suggestion).map((field) => cellKeyOf(suggestion, field));
  return cells.length > 0 ? cells : [suggestion.key];
}

function allKeysOf(suggestions: readonly Suggestion[]): string[] {
  return suggestions.flatMap((one) => [...keysOf(one), ...allKeysOf(one.children ?? [])]);
}

/** Those that would change the plan: all, or only the ticked. */
function changingKeysOf(row: PreviewRow, which: 'all' | 'ticked'): string[] {
  const { offered: suggestion, status, ticked, changes } = row;
  if (status === 'present' || (which === 'ticked' && !ticked)) return [];
  const wanted = changes.filter((change) => which === 'all' || change.ticked);
  if (cellsOf(suggestion).length === 0) {
    const isTurnedDown = status === 'update' && changes.length > 0 && wanted.length === 0;
    return isTurnedDown ? [] : keysOf(suggestion);
  }
  const cells = wanted.map(({ key }) => key);
  return keysOf(suggestion).filter((key) => cells.includes(key));
}

/** Notes what the plan already had when it was previewed. */
export function withSeen(tally: Tally | undefined, { rows }: Preview): Tally {
  const { taken, needless } = tally ?? NO_TALLY;
  const present = rows.flatMap((row) => {
    const changing = changingKeysOf(row, 'all');
    return keysOf(row.offered).filter((key) => !changing.includes(key));
  });
  return { taken, needless: [...new Set([...needless, ...present])] };
}

/** Notes that a preview, of the whole proposal or of a part, was accepted. */
export function withTaken(tally: Tally | undefined, preview: Preview): Tally {
  const { taken, needless } = withSeen(tally, preview);
  const ticked = preview.rows.flatMap((row) => changingKeysOf(row, 'ticked'));
  return { taken: [...new Set([...taken, ...ticked])], needless };
}

/** Against the proposal as it is now, since a run may add to it after the first tick. */
export function countOf(
  tally: Tally,
  { suggestions }: Proposal,
): { offered: number; taken: number } {
  const [taken, needless] = [new Set(tally.taken), new Set(tally.needless)];
  const offered = allKeysOf(suggestions).filter((key) => taken.has(key) || !needless.has(key));
  return { offered: offered.length, taken: offered.filter((key) => taken.has(key)).length };
}
