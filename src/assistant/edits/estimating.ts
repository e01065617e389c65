// Orders about how a budget is worked out: percentage rows, rates and the approved budget.

import { capitalised } from '../../common/text';
import { hasPercentage } from '../../estimate/percentages';
import { PERCENT } from '../../tree/patterns';
import { rootOf } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import { nameOfField, totalFieldOf } from '../field-finder';
import { quoted } from '../replies/reply';
import { readRate } from '../wording/currency';
import { anyOf, anywhere } from '../wording/phrase';
import { plain } from '../wording/words';
import type { Edit } from './preview';
import { textFor } from './setting';
import { Refusal, type Turn } from './turn';

export const DEDUCTION = anyOf('discount, rebate, reduction, credit');
const IS_DEDUCTION = anywhere(`${DEDUCTION}s?`);
/** "10% contingency" is a share of the budget, and "100% cotton towels" is a name. */
const IS_SHARE = anywhere(
  `${anyOf(`${DEDUCTION}, contingency, vat, tax, [gh]st, fee, mark-?up, margin, overhead, profit, buffer,
    reserve, allowance, (sur)?charge, commission, escalation, inflation, duty, tip`)}s?$`,
);

/** "add 10% contingency" closes the plan, or the branch that it names. */
export function percentage(turn: Turn): Edit[] {
  const { tree } = turn.stage;
  const { name: words = '', value = '' } = turn.request;
  const base = turn.parent() ?? rootOf(tree);
  const fence = { isAnnounced: true, mayRepeat: [words] };
  const name = capitalised(turn.freeText(words, fence)).replace(/^(?:vat|[gh]st)$/i, (tax) =>
    tax.toUpperCase(),
  );
  if (!IS_SHARE.test(plain(name))) turn.doubt();
  const figure = value.replace(/ ?(?:%|per ?cent)$/i, '');
  const sign = IS_DEDUCTION.test(plain(name)) && /^\d/.test(figure) ? '-' : '';
  const share = {
    action: 'update',
    field: nameOfField(PERCENT, turn.setting),
    value: `${sign}${figure}%`,
  } as const;

  const same = childrenOf(tree, base.id).find((row) => plain(row.name) === plain(name));
  if (same) {
    turn.doubt(
      `The plan already has ${quoted(same)}${hasPercentage(same) ? '' : ', which is no percentage'}.`,
      1,
      'node',
    );
    return [{ ...share, node: same.id }];
  }
  const id = turn.stage.newId();
  // Under a single row or among options, it would have no rows above it to be of.
  const goesBeside = base.parent !== null && (base.children.length === 0 || base.alternatives);
  if (goesBeside && tree.get(base.parent ?? '')?.alternatives) {
    throw new Refusal(`${quoted(base)} is one of several options. Name their group instead.`);
  }
  const at = goesBeside
    ? { place: 'after' as const, percentOf: [base.id] }
    : { place: 'last' as const };
  return [
    { action: 'add', id, name, parent: base.id, ...at },
    { ...share, node: id },
  ];
}

export function budget(turn: Turn): Edit[] {
  const { value, isStatement } = turn.request;
  // With no "the" or "our", it may be the budget for the row at hand.
  if (isStatement && turn.stage.focus.nodes.length > 0) turn.doubt();
  return [{ action: 'budget', value: value && textFor(turn, totalFieldOf(turn.setting), value) }];
}

export function rate(turn: Turn): Edit[] {
  const { currency, today } = turn.setting;
  const said = readRate(turn.request.name ?? '', turn.request.value ?? '', currency);
  if (said?.in !== currency) {
    throw new Refusal(`Nothing changed. Give the rate in ${currency}, the project’s currency.`);
  }
  return [{ action: 'rate', name: said.code, value: String(said.price), date: today }];
}
