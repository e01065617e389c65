import type { Citing, KeyFigure, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { counted, percent, sentences } from '../../../common/text';
import {
  BACKINGS,
  type Backing,
  backingOf,
  evidenceOfAmount,
  hasDraftQuantity,
} from '../../../estimate/evidence-summary';
import { type Headline, headlineOf } from '../../../estimate/headline';
import { missedMinimum } from '../../../estimate/minimums';
import { exposureNote } from '../../../estimate/risk-words';
import { formatTotal } from '../../../estimate/total';
import { unpricedWords } from '../../../estimate/unpriced';
import { isExpired } from '../../../evidence/quotes';
import { formatRounded } from '../../../fields/money';
import { shownValueIn } from '../../../fields/values';
import { detail, paragraph, remarks } from '../../../formats/html/blocks';
import { html } from '../../../formats/html/markup';
import { isLate, ordersOf } from '../../../schedule/order-list';
import { missedDeadlines } from '../../../schedule/reasons';
import { tidy } from '../../../text/arithmetic';
import { longDay, shortDay, today } from '../../../text/calendar';
import { budgetName } from '../../../tree/drafted';
import { projectOf, rootOf } from '../../../tree/tree';
import { hasAmounts, leftOutWords, mixedTaxWords, rateWords } from './money';

type Findings = Omit<PackSection, 'body'>;

function together(all: readonly Findings[]): Required<Omit<Findings, 'styles'>> {
  return {
    figures: all.flatMap(({ figures = [] }) => figures),
    words: sentences(...all.map(({ words }) => words)),
    caveats: all.flatMap(({ caveats = [] }) => caveats),
  };
}

function marginOf({ tree }: PackedPlan, { margin }: Headline): Findings {
  const { budget, currency } = projectOf(tree);
  if (!budget) return {};
  const stated = `The ${budgetName(rootOf(tree))} is ${shownValueIn(budget, currency)}`;
  if (!margin) return { words: `${stated}, which cannot be compared with the total yet.` };
  const amount = margin.text.replace(/ (?:headroom|over budget)$/, '');
  const isExact = amount === margin.text;
  const standing = margin.isOver ? `the plan is ${amount} over it` : `${amount} is left`;
  return {
    figures: [
      {
        label: margin.isOver ? 'Over budget' : 'Headroom',
        figure: isExact ? 'None' : amount,
        detail: `against ${shownValueIn(budget, currency)}`,
      },
    ],
    words: sentences(
      `${stated}, so ${isExact ? 'nothing is left' : standing}.`,
      margin.overAtHigh && `The high end would be ${margin.overAtHigh} over it.`,
    ),
  };
}

function costOf(plan: PackedPlan): Findings {
  const headline = headlineOf(plan.totals);
  if (!headline) return {};
  const { figure, spread, leftOut, apart } = headline;
  const { waiting } = plan.unpriced;
  const gaps = [
    leftOut > 0 && `${counted(leftOut, 'row')} not counted`,
    waiting.length > 0 && `${counted(waiting.length, 'row')} with no price yet`,
  ];
  const total: KeyFigure = {
    label: 'Total',
    figure: figure || formatTotal(apart) || 'Not known yet',
    detail: gaps.filter(Boolean).join(', ') || spread,
  };
  const words = sentences(
    figure
      ? `The plan comes to ${figure}.`
      : `The plan has no total in ${plan.totals.currency} yet.`,
    spread && `From the low end of every range and open decision to the high end, it is ${spread}.`,
  );
  return together([{ figures: [total], words }, marginOf(plan, headline)]);
}

function timeOf({ tree, schedule, today }: PackedPlan): Findings {
  if (schedule.isEmpty) return {};
  const { startDay, finishDay, hasWork, problems } = schedule;
  const late = ordersOf(tree, schedule, today).filter(isLate).length;
  const missed = missedDeadlines(schedule).length;
  const span = `from ${longDay(startDay)} to ${longDay(finishDay)}`;
  if (!hasWork) return { words: `Its dates run ${span}.` };
  return {
    figures: [
      { label: 'Finish', figure: shortDay(finishDay), detail: `starts ${shortDay(startDay)}` },
    ],
    words: `The work runs ${span}.`,
    caveats: [
      !projectOf(tree).schedule?.start &&
        'No start is set, so the dates are counted from the day of this document.',
      missed > 0 &&
        `${counted(missed, 'row finishes after its', 'rows finish after their')} due date.`,
      late > 0 &&
        `${counted(late, 'order is', 'orders are')} late. The finish holds only if the late orders have in fact gone out in time.`,
      problems.length > 0 &&
        `The schedule has ${counted(problems.length, 'problem')}, which the finish shares. ${problems.length > 1 ? 'The first: ' : ''}${problems[0]?.message}`,
    ],
  };
}

/** A share that is not quite all, or not quite nothing, must not round to it. */
function shareWords(share: number): string {
  if (share > 0 && share < 0.01) return 'under 1%';
  return share > 0.99 && share < 1 ? 'over 99%' : percent(share);
}

function* backingFindings(plan: PackedPlan): Steps<Findings> {
  const { totals, total: whole, amounts, staleAfterDays } = plan;
  const { currency } = totals;
  if (whole === 0) return {};
  const sums = { quoted: 0, sourced: 0, stale: 0, typed: 0 };
  const onDrafts = { ...sums };
  const day = today();
  let expired = 0;
  let belowMinimum = 0;
  yield* eachOf(amounts, ([node, amount]) => {
    const evidence = evidenceOfAmount(totals, node);
    const backing = backingOf(evidence, plan.isStale);
    sums[backing] += amount;
    if (evidence && hasDraftQuantity(totals, node)) onDrafts[backing] += amount;
    if (evidence && isExpired(evidence.source, day)) expired += amount;
    const line = evidence && totals.lineOf(node);
    if (evidence && line?.kind === 'product' && missedMinimum(line, evidence)) belowMinimum++;
  });
  const amountOf = (backing: Backing): number => tidy(sums[backing]);
  const shown = (backing: Backing): string => formatRounded(amountOf(backing), currency);
  const meanings: Record<Backing, string> = {
    quoted: 'is quoted by a vendor',
    sourced: 'rests on a cited source',
    stale: `rests on research more than ${counted(staleAfterDays, 'day')} old, marked “stale”`,
    typed: 'was entered without a source',
  };
  const held = BACKINGS.filter((backing) => amountOf(backing) !== 0);
  const draftPart = (backing: Backing): string => {
    const amount = tidy(onDrafts[backing]);
    if (amount === 0) return '';
    const part = amount === amountOf(backing) ? 'all' : formatRounded(amount, currency);
    return `, ${part} of it with draft quantities`;
  };
  const claims = held.map(
    (backing) => `${shown(backing)} ${meanings[backing]}${draftPart(backing)}`,
  );
  // Where income or discounts outweigh a kind, shares of the total say nothing.
  const hasShares = held.every((backing) => amountOf(backing) / whole > 0);
  const card = (label: string, backing: Backing): NonNullable<Findings['figures']>[number] => ({
    label,
    figure: hasShares ? shareWords(amountOf(backing) / whole) : shown(backing),
    detail: `of the total${draftPart(backing)}`,
  });
  const lapsed = `${formatRounded(tidy(expired), currency)} of the total rests on quotes that have expired.`;
  const short = `${counted(belowMinimum, 'row has', 'rows have')} a quantity below the minimum order for the price.`;
  return {
    figures: [
      ...(held.includes('quoted') ? [card('Quoted', 'quoted')] : []),
      card('Sourced', 'sourced'),
    ],
    caveats: [...(expired === 0 ? [] : [lapsed]), ...(belowMinimum === 0 ? [] : [short])],
    words: held.every((backing) => backing === 'typed')
      ? 'No amount in the total has a cited source.'
      : `Of the total, ${claims.join('; ')}.`,
  };
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const backing = yield* backingFindings(plan);
  const caveats = [
    yield* leftOutWords(plan),
    unpricedWords(plan.unpriced),
    yield* mixedTaxWords(plan),
    exposureNote(plan.totals, plan.tree.rootId),
    ...(hasAmounts(plan) ? rateWords(plan, cite) : []),
  ];
  return { body: [], ...together([costOf(plan), { caveats }, timeOf(plan), backing]) };
}

/** Draws what every part has to say for the summary, its own first. */
export function summaryOf(sections: readonly PackSection[]): PackSection {
  const { figures, caveats } = together(sections);
  const cards = figures.map(
    (one) =>
      html`<div><dt>${one.label}</dt><dd><strong>${one.figure}</strong>${detail(one.detail)}</dd></div>`,
  );
  const listed = remarks(caveats);
  const [own, ...others] = sections.map(({ words }) => words);
  return {
    body: [
      ...(cards.length > 0 ? [html`<dl class="key-figures">${cards}</dl>`] : []),
      ...paragraph(own),
      ...paragraph(...others),
      ...(listed.length > 0 ? [html`<h3>Bear in mind</h3>`, ...listed] : []),
    ],
  };
}

export const SUMMARY: PackPart = {
  id: 'summary',
  title: 'Summary',
  hint: 'The total, the headroom, the finish and how much is sourced, in plain words.',
  place: 10,
  hasContent: (plan) => hasAmounts(plan) || plan.schedule.hasWork || plan.totals.risks.size > 0,
  write,
};
