// The forecast, for the pack.
import type { KeyFigure, PackedPlan, PackPart, PackSection } from '../../app/pack-part';
import { grouped } from '../../common/text';
import { figureCell, leadIn, paragraph, remarks, rowLabel, table } from '../../formats/html/blocks';
import { type Html, html } from '../../formats/html/markup';
import { nodeAt } from '../../tree/tree';
import { KNOWN } from './assumptions';
import { caveatsOf } from './caveats';
import { CONFIDENCE, type Forecast, percentile, sharesByRow } from './result';
import { forecastOf } from './run-forecast';
import { costMeasure, type Measure, timeMeasure } from './ui/measures';
import {
  assumedWords,
  chanceWords,
  meanWords,
  plainWords,
  RESTS_ON_LABELS,
  shareWords,
  varies,
} from './wording';

const LEVELS = [10, 50, CONFIDENCE, 90];
const ROUNDED_APART = `It is rounded up by itself, so with the total it may not come to exactly the ${CONFIDENCE}% figure.`;
const MOST_DRIVERS = 5;
/** Above it, the runs take seconds. */
const MOST_ROWS_UNASKED = 2000;

function levelTable(measures: readonly Measure[]): Html[] {
  const rows = LEVELS.map((level) => {
    const cells = measures.map(({ outcome, rough }) =>
      figureCell(rough(percentile(outcome, level))),
    );
    const kind = level === CONFIDENCE ? 'phase' : '';
    return html`<tr class="${kind}"><td><span class="name">${level}%</span></td>${cells}</tr>`;
  });
  const columns = measures.map(({ limitHeading }) => ({ heading: limitHeading, isFigure: true }));
  return table([{ heading: 'Chance' }, ...columns], rows);
}

const odds = (label: string, figure: string, chance: number = 0): string =>
  `The ${label.toLowerCase()}, ${figure}, is ${chanceWords(chance)} likely to be met.`;

function targetOdds({ outcome: { target, chanceOfTarget }, exact, targetLabel }: Measure): string {
  return target === undefined ? '' : odds(targetLabel, exact(target), chanceOfTarget);
}

function oddsOf(measure: Measure): string[] {
  const { outcome, exact, gap, plannedLabel, marginLabel, showsShare } = measure;
  const { planned, chanceOfPlanned } = outcome;
  if (planned === undefined) return [targetOdds(measure)];
  const needed = percentile(outcome, CONFIDENCE) - planned;
  return [
    odds(plannedLabel, exact(planned), chanceOfPlanned),
    targetOdds(measure),
    needed > 0 ? `${marginLabel} for ${CONFIDENCE}%: ${gap(needed, true)}.` : '',
    needed > 0 && showsShare ? ROUNDED_APART : '',
  ];
}

function driverTable({ tree, numbering }: PackedPlan, { outcome, driversTitle }: Measure): Html[] {
  const rows = sharesByRow(outcome.drivers)
    .slice(0, MOST_DRIVERS)
    .map(({ id, share }) => {
      const label = rowLabel(numbering.of(id), nodeAt(tree, id));
      return html`<tr><td>${label}</td>${figureCell(shareWords(share))}</tr>`;
    });
  const columns = [
    { heading: `${driversTitle} most` },
    { heading: 'Share of the doubt', isFigure: true },
  ];
  return rows.length > 0 ? table(columns, rows) : [];
}

function assumptionsOf(forecast: Forecast): string[] {
  const { correlation, defaultSpreads, spreads } = forecast.assumptions;
  const each = KNOWN.map((known) => {
    const { below, above } = spreads[known];
    return `${RESTS_ON_LABELS[known].toLowerCase()} −${below}% to +${above}%`;
  });
  return [
    `The plan was run ${grouped(forecast.runs)} times. In each run a range takes one of its values, a risk happens or not, and each option of an open decision is equally likely.`,
    defaultSpreads
      ? `A single figure is given a spread, by how well it is known: ${each.join('; ')}. ${assumedWords(forecast)}`
      : 'A single figure is taken as fixed.',
    `Rows overrun together with a correlation of ${correlation}, where 0 is independent and 1 is all as one.`,
    'These assumptions are guesses, not calibrated on real projects.',
  ];
}

function sectionOf(plan: PackedPlan, forecast: Forecast): PackSection {
  const { cost, finish, currency } = forecast;
  const measures: Measure[] = [];
  if (varies(cost)) measures.push(costMeasure(cost, currency));
  if (varies(finish)) measures.push(timeMeasure(finish));
  const [first, second] = measures.map(({ outcome, rough }) =>
    rough(percentile(outcome, CONFIDENCE)),
  );
  if (first === undefined) return { body: [] };
  const claim = `The plan is ${plainWords(forecast)}`;
  const alone = second ? `The ${CONFIDENCE}% is for each alone, not for both at once.` : '';
  // The pack's own list also knows the columns that are withheld from its copy of the plan.
  const caveats = caveatsOf({ ...forecast, unpriced: plan.unpriced.waiting }).map(
    ({ text }) => text,
  );
  const figure: KeyFigure = {
    label: `Forecast at ${CONFIDENCE}%`,
    figure: first,
    detail: second ? `done by ${second}` : varies(cost) ? 'or less' : 'or sooner',
  };
  return {
    figures: [figure],
    words: [claim, alone, ...measures.map(targetOdds)].filter(Boolean).join(' '),
    caveats: [
      `The forecast rests on assumptions that are not calibrated. ${assumedWords(forecast)}`,
    ],
    body: [
      ...paragraph(claim, alone, meanWords(forecast)),
      ...remarks(caveats),
      ...levelTable(measures),
      ...measures.flatMap((one) => [leadIn(...oddsOf(one)), ...driverTable(plan, one)]),
      html`<h3>Assumptions</h3>`,
      ...remarks(assumptionsOf(forecast)),
    ],
  };
}

export const FORECAST: PackPart = {
  id: 'forecast',
  title: 'Forecast',
  hint: 'How likely the cost and the finish are, and on what assumptions.',
  place: 35,
  slowAbove: MOST_ROWS_UNASKED,
  hasContent: ({ tree, totals, schedule }) =>
    totals.of(tree.rootId).length > 0 || totals.risks.size > 0 || schedule.hasWork,
  async gather(app, plan, signal) {
    const forecast = await forecastOf(app, plan.tree, { signal });
    return function* write() {
      yield;
      return forecast ? sectionOf(plan, forecast) : { body: [] };
    };
  },
};
