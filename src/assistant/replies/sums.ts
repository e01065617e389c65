// Sums and differences of rows, in which no amount may count twice.

import { sumOf } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import { capitalised, sentences } from '../../common/text';
import { countedLine } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { formatRounded } from '../../fields/money';
import type { TreeNode } from '../../tree/node';
import { PERCENT } from '../../tree/patterns';
import { isWithin, pathTo } from '../../tree/walk';
import type { Term } from '../requests/request';
import { leftOutOf, unpricedIn } from './budget';
import { type Asked, quoted, type Reply } from './reply';
import { subjectOf } from './scope';

type Row = TreeNode & Pick<Term, 'role'>;

const isAdded = ({ role }: Row): boolean => role === 'added';

/** An option or a risk does not add its own total to the rows above it. */
function countsWhole(totals: Totals, row: Row, holder: Row): boolean {
  const path = pathTo(totals.tree, row.id);
  const steps = path.slice(path.findIndex(({ id }) => id === holder.id));
  return steps.slice(1).every(({ id }, at) => {
    const choice = steps[at]?.alternatives;
    return !totals.risks.has(id) && (!choice || choice.chosen === id);
  });
}

function problemWith(row: Row, rows: readonly Row[], totals: Totals): string | undefined {
  const holders = rows.filter((other) => other !== row && isWithin(totals.tree, row.id, other.id));
  const twice = holders.find((other) => isAdded(other) === isAdded(row));
  if (twice) return `${quoted(row)} is part of ${subjectOf(twice)}, so it would count twice.`;
  const [holder] = holders;
  if (row.role === 'left-out' && !holder) return `${quoted(row)} is no part of that.`;
  if (isAdded(row) || !holder || countsWhole(totals, row, holder)) return undefined;
  return `${quoted(row)} is an option or a risk, so its amount is not simply a part of ${subjectOf(holder)}.`;
}

export function* sum(asked: Asked): Steps<Reply> {
  const { request, scene } = asked;
  const terms = request.terms ?? [];
  const rows = terms.flatMap(({ id, role }) => {
    const node = scene.tree.get(id);
    return node ? { ...node, role } : [];
  });
  if (rows.length < terms.length) return { text: 'That node is no longer in the plan.' };
  const totals = scene.totals();
  const amountOf = ({ id }: Row): number | undefined =>
    countedLine(totals.of(id), totals.currency)?.max;
  const figureOf = (row: Row): string => {
    const amount = amountOf(row);
    return amount === undefined ? 'nothing counted' : formatRounded(amount, totals.currency);
  };
  const problem = rows.map((row) => problemWith(row, rows, totals)).find(Boolean);
  if (problem) {
    const each = rows.map((row) => `${capitalised(subjectOf(row))}: ${figureOf(row)}.`);
    return { text: sentences(problem, ...each) };
  }
  const result = sumOf(rows, (row) => (isAdded(row) ? 1 : -1) * (amountOf(row) ?? 0));
  const working = rows.map((row, at) => {
    const sign = isAdded(row) ? 'plus ' : 'less ';
    return `${at > 0 ? sign : ''}${subjectOf(row)} (${figureOf(row)})`;
  });
  const caveats: string[] = [];
  for (const row of rows.filter(isAdded)) {
    const caveat = sentences(leftOutOf(totals, row.id), yield* unpricedIn(asked, row.id));
    if (caveat) caveats.push(`In ${subjectOf(row)}: ${caveat}`);
  }
  const isShared = (row: Row): boolean =>
    !isAdded(row) && row.fields[PERCENT.key] === undefined && totals.uses(PERCENT.key);
  return {
    text: sentences(
      `${capitalised(working.join(' '))} is ${formatRounded(result, totals.currency)}.`,
      rows.some(isShared) && 'Percentage rows keep the amounts that they have now.',
      ...caveats,
    ),
  };
}
