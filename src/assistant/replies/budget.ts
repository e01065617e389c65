// Totals in words: one figure, with what it leaves out.

import type { Steps } from '../../common/steps';
import { counted, sentences } from '../../common/text';
import { rowsLeftOut } from '../../estimate/counted';
import { totalsBy } from '../../estimate/grouped';
import { headlineOf } from '../../estimate/headline';
import { exchangeOf, formatRate } from '../../estimate/rates';
import { exposureNote } from '../../estimate/risk-words';
import {
  addsUp,
  countedLine,
  formatSpread,
  formatTotal,
  scaled,
  type Total,
} from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { noPriceYet, waitingRows } from '../../estimate/unpriced';
import { formatMoney, formatRounded, isMoney } from '../../fields/money';
import { readValue, shownValueIn } from '../../fields/values';
import { budgetName } from '../../tree/drafted';
import type { NodeId, ProjectInfo } from '../../tree/node';
import { nodeAt, projectOf, rootOf } from '../../tree/tree';
import { findField, noSuchField, spokenName, totalFieldOf } from '../field-finder';
import { currencyNamed } from '../wording/currency';
import { type Asked, aboutEach, listed, MOST_LISTED, quoted, type Reply } from './reply';
import { scopeOf, subjectOf } from './scope';

const MOST_GROUPS = 25;

/** What the budget counts, or '' while nothing does. */
export function figureOf(total: Total, currency: string): string {
  const line = countedLine(total, currency);
  return line ? formatRounded(line.max, currency) : '';
}

/** "2 rows are not counted (€900).", or ''. */
export function leftOutOf(totals: Totals, id: NodeId): string {
  const count = totals.leftOut(id);
  if (count === 0) return '';
  const total = totals.of(id);
  const apart = total.filter(
    (line) => line !== countedLine(total, totals.currency) && addsUp(line),
  );
  const amounts = apart.length > 0 ? ` (${formatTotal(apart)})` : '';
  return `${counted(count, 'row is', 'rows are')} not counted${amounts}.`;
}

/** "2 rows have no price yet.", or ''. */
export function* unpricedIn({ scene }: Asked, id: NodeId): Steps<string> {
  const { length } = yield* waitingRows(scene.totals(), scene.tree, id);
  return length > 0 ? `${noPriceYet(length)}.` : '';
}

export function spreadOf(total: Total, currency: string): string {
  const line = countedLine(total, currency);
  if (!line || !formatSpread(line)) return '';
  const choices = line.min === line.max ? '' : ' It counts the dearest option of each open choice.';
  return `From low to high, it is ${formatSpread(line)}.${choices}`;
}

/** How the total stands to the approved budget, or '' without one. */
export function marginOf(totals: Totals): string {
  const { budget } = projectOf(totals.tree);
  const margin = headlineOf(totals)?.margin;
  const name = budgetName(rootOf(totals.tree));
  if (!budget || !margin)
    return budget ? `The ${name} is ${shownValueIn(budget, totals.currency)}.` : '';
  const atHigh = margin.overAtHigh && `At the high end it is ${margin.overAtHigh} over.`;
  return sentences(
    `Against the ${name} of ${shownValueIn(budget, totals.currency)}: ${margin.text}.`,
    atHigh,
  );
}

function askForRate(code: string, { scene }: Asked): Reply {
  const { currency } = projectOf(scene.tree);
  const command = scene.commands.find(({ id }) => id === 'budget_settings');
  return {
    text: `There is no rate for ${code} yet. To set one, say “1 ${code} = … ${currency}”.`,
    choices: command && [
      { label: 'Set a rate', request: { action: 'command', value: command.id } },
    ],
  };
}

/** A rate through a third currency is as old as the oldest that it may rest on. */
function dateOfRate({ currency, rates = {} }: ProjectInfo, code: string): string | undefined {
  if (rates[code]?.in === currency) return rates[code].date;
  if (rates[currency]?.in === code) return rates[currency].date;
  return Object.values(rates)
    .map(({ date }) => date)
    .sort()[0];
}

export function* totalIn(asked: Asked): Steps<Reply> {
  const { request, scene } = asked;
  if (asked.nodes.length > 1) return yield* aboutEach(asked, totalIn);
  const project = projectOf(scene.tree);
  const { currency } = project;
  const code = currencyNamed(request.value ?? '', currency) ?? currency;
  const price = exchangeOf(project).get(code);
  if (price === undefined) return askForRate(code, asked);
  const totals = scene.totals();
  const scope = scopeOf(asked);
  const line = countedLine(totals.of(scope.id), currency);
  const leftOut = leftOutOf(totals, scope.id);
  if (!line) return { text: sentences(`Nothing counts in ${subjectOf(scope)} yet.`, leftOut) };
  const converted = [{ ...scaled(line, 1 / price), currency: code }];
  const rate = `${formatRate(code, price, currency)}, the rate of ${dateOfRate(project, code)}`;
  const how = code === currency ? '' : ` (${figureOf([line], currency)} at ${rate})`;
  const figure = `The total of ${subjectOf(scope)} is ${figureOf(converted, code)}${how}.`;
  return {
    text: sentences(figure, spreadOf(converted, code), leftOut, yield* unpricedIn(asked, scope.id)),
  };
}

export function* totalBy(asked: Asked): Steps<Reply> {
  const { request, scene } = asked;
  const project = projectOf(scene.tree);
  const field = findField(request.field ?? '', project);
  if (!field) return { text: noSuchField(request.field ?? '', project) };
  const totals = scene.totals();
  const scope = scopeOf(asked);
  const groups = totalsBy(totals, scope.id, field);
  if (groups.length === 0) return { text: `No cost is entered for ${subjectOf(scope)} yet.` };
  const lines = groups.slice(0, MOST_GROUPS).map(({ label, amount, count, leftOut }) => {
    const rows = `${counted(count, 'row')}${leftOut > 0 ? `, ${leftOut} not counted` : ''}`;
    return `• ${label}: ${formatRounded(amount, totals.currency)} (${rows})`;
  });
  const hidden = groups.length - lines.length;
  const figure = figureOf(totals.of(scope.id), totals.currency) || 'blank';
  const parts = [
    `The total of ${subjectOf(scope)} is ${figure}. By ${spokenName(field)}:`,
    ...lines,
    hidden > 0 && `The Table shows the other ${counted(hidden, 'group')}.`,
    leftOutOf(totals, scope.id),
    yield* unpricedIn(asked, scope.id),
    exposureNote(totals, scope.id),
  ];
  return { text: parts.filter(Boolean).join('\n') };
}

/** "How much is left?", or "Are we under 30k?" with a limit of its own. */
export function* headroom(asked: Asked): Steps<Reply> {
  const { request, scene } = asked;
  const { rootId } = scene.tree;
  const project = projectOf(scene.tree);
  const { currency } = project;
  const totals = scene.totals();
  const reading = request.value
    ? readValue(request.value, totalFieldOf(project), project)
    : undefined;
  const limit = reading && 'value' in reading ? reading.value : project.budget;
  const amount = countedLine(totals.of(rootId), currency)?.max ?? 0;
  const total = `The total is ${formatRounded(amount, currency)}`;
  const caveats = [
    spreadOf(totals.of(rootId), currency),
    leftOutOf(totals, rootId),
    yield* unpricedIn(asked, rootId),
    exposureNote(totals, rootId),
  ];
  if (!isMoney(limit)) {
    const how = 'No budget is set. To set one, say “the budget is” and the amount.';
    return { text: sentences(`${total}.`, ...caveats, how) };
  }
  const price = exchangeOf(project).get(limit.currency);
  if (price === undefined) return askForRate(limit.currency, asked);
  const gap = limit.amount * price - amount;
  const size = formatRounded(Math.abs(gap), currency);
  const side = /[1-9]/.test(size) ? `${size} ${gap < 0 ? 'over' : 'under'}` : 'exactly';
  const name = `${reading ? '' : `the ${budgetName(rootOf(totals.tree))} of `}${formatMoney(limit)}`;
  return { text: sentences(`${total}, which is ${side} ${name}.`, ...caveats) };
}

export function* leftOut(asked: Asked): Steps<Reply> {
  const { scene } = asked;
  const { tree } = scene;
  const rows = rowsLeftOut(scene.totals(), tree.rootId);
  const others = sentences(
    yield* unpricedIn(asked, tree.rootId),
    exposureNote(scene.totals(), tree.rootId),
  );
  if (rows.length === 0) {
    return {
      text:
        others ||
        'No amount is left out of the total. For rows without one, ask “what has no cost”.',
    };
  }
  const shown = rows.slice(0, MOST_LISTED).map((row) => ({ ...nodeAt(tree, row.id), ...row }));
  const lines = shown.map((row) => `• ${quoted(row)}: ${row.problem}`);
  return {
    text: [leftOutOf(scene.totals(), tree.rootId), ...lines, others].join('\n').trim(),
    nodes: listed(shown, () => ''),
  };
}
