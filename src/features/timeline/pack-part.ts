// The Timeline, for the pack. It is a table, so it breaks between rows and repeats its axis.

import { optionState } from '../../app/editing/marks';
import type { Citing, PackedPlan, PackPart, PackSection } from '../../app/pack-part';
import { clamp } from '../../common/numbers';
import { eachOf, type Steps } from '../../common/steps';
import { counted, grouped, percent } from '../../common/text';
import { detail, leadIn, remarks, rowLabel, table } from '../../formats/html/blocks';
import { type Content, type Html, html } from '../../formats/html/markup';
import { DUE_KEY, DURATION, START_KEY } from '../../tree/patterns';
import { axisOf, type Period } from './axis';
import { type Bar, Bars } from './bars';
import { type Day, type Span, union } from './days';
import { whenText } from './describe';
import { PACK_STYLES } from './pack-styles';

type Row = PackedPlan['rows'][number];

const MOST_ROWS = 1500;
const MOST_PROBLEMS = 10;
/** Of the chart on paper, in pixels, which decides how fine the axis is. */
const LEAST_WIDTH = 300;
const LETTER_WIDTH = 5.8;
/** The type is smaller than the view's, so its axis fits where that one needs this much. */
const WIDTH_IN_VIEW = LEAST_WIDTH * 1.25;
const MARGIN = 0.02;
const DATE_KEYS = [DURATION.key, START_KEY, DUE_KEY, 'eventDate'];

const LEGEND = {
  critical: 'Critical: any delay moves the finish',
  task: 'Task',
  branch: 'Branch',
  milestone: 'Milestone or event',
  order: 'Lead time',
  due: 'Due date',
  today: 'Today',
} as const;
type Mark = keyof typeof LEGEND;

function markOf({ shape, isCritical }: Bar): Mark {
  if (shape === 'milestone' || shape === 'event') return 'milestone';
  if (shape === 'branch') return 'branch';
  return isCritical ? 'critical' : 'task';
}

/** Places days across the chart's column, in percent. */
class Plot {
  readonly drawn = new Set<Mark>();
  readonly axis: Html;
  readonly #span: Span;
  readonly #ground: Content;

  constructor({ from, to }: Span, today: Day) {
    const margin = Math.max(1, to - from) * MARGIN;
    this.#span = { from: from - margin, to: Math.max(to, from + 1) + margin };
    const dayWidth = WIDTH_IN_VIEW / (this.#span.to - this.#span.from);
    const { upper, lower } = axisOf({ origin: this.#span.from, dayWidth }, WIDTH_IN_VIEW);
    this.axis = html`${this.#tier(upper)}${this.#tier(lower)}`;
    const lines = lower.slice(1).map((period) => `M${this.#at(period.from)} 0V1`);
    const showsToday = today >= from && today < to;
    this.#ground = [
      html`<svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><path d="${lines.join('')}"/></svg>`,
      showsToday && this.#mark('today', today + 0.5),
    ];
  }

  cell(bar: Bar): Html {
    const kind = markOf(bar);
    const marks = [
      bar.order && this.#mark('order', bar.order.from, bar.order.to),
      kind === 'milestone'
        ? this.#mark(kind, (bar.from + bar.to) / 2)
        : this.#mark(kind, bar.from, bar.to),
      bar.due && this.#mark('due', bar.due.at),
    ];
    return html`<td class="plot">${this.#ground}${marks}</td>`;
  }

  #at(day: Day): number {
    const { from, to } = this.#span;
    const share = clamp((day - from) / (to - from), 0, 1);
    return Math.round(share * 10_000) / 100;
  }

  #place(from: Day, to?: Day): string {
    const width = to === undefined ? '' : `;width:${(this.#at(to) - this.#at(from)).toFixed(2)}%`;
    return `left:${this.#at(from)}%${width}`;
  }

  #mark(kind: Mark, from: Day, to?: Day): Html {
    this.drawn.add(kind);
    return html`<i class="mark-${kind}" style="${this.#place(from, to)}"></i>`;
  }

  #tier(periods: readonly Period[]): Html {
    const labels = periods.map(({ from, to, labels }) => {
      const room = ((this.#at(to) - this.#at(from)) / 100) * LEAST_WIDTH;
      const label = labels.find(({ length }) => length * LETTER_WIDTH <= room);
      return html`<span style="${this.#place(from, to)}">${label}</span>`;
    });
    return html`<div class="tier">${labels}</div>`;
  }
}

/** As many whole levels as fit, or else the first rows of the top one. */
function shownOf(dated: readonly Row[]): { rows: readonly Row[]; words?: string } {
  if (dated.length <= MOST_ROWS) return { rows: dated };
  const counts: number[] = [];
  for (const { depth } of dated) counts[depth] = (counts[depth] ?? 0) + 1;
  let [levels, fitting] = [0, 0];
  while (fitting + (counts[levels + 1] ?? Infinity) <= MOST_ROWS) fitting += counts[++levels] ?? 0;
  const rows = dated.filter(({ depth }) => depth <= Math.max(1, levels)).slice(0, MOST_ROWS);
  const which =
    levels > 0
      ? `the top ${counted(levels, 'level')}`
      : `the first ${grouped(MOST_ROWS)} of the top level`;
  return {
    rows,
    words: `This is a summary: of ${grouped(dated.length)} rows with dates, it shows ${which}. A branch’s bar spans all its rows.`,
  };
}

interface Drawing {
  readonly bar: Bar;
  readonly plot: Plot;
  /** Its own rows follow it. */
  readonly opens: boolean;
}

function rowOf(
  plan: PackedPlan,
  cite: Citing,
  { node, depth }: Row,
  { bar, plot, opens }: Drawing,
): Html {
  const alerts = bar.labels.filter(({ tone }) => tone === 'danger').map(({ text }) => text);
  const facts = detail(
    ...alerts,
    optionState(plan.tree, node) === 'open' && 'Not chosen yet: the option that ends last',
    bar.progress > 0 && `${percent(bar.progress)} done`,
  );
  const label = rowLabel(plan.numbering.of(node.id), node, depth - 1, facts);
  const when = html`<td class="when">${whenText(bar)}${cite.values(node, DATE_KEYS)}</td>`;
  const branchKind = `${depth === 1 ? 'phase' : 'branch'} opens`;
  return html`<tr class="${opens ? branchKind : ''}"><td>${label}</td>${when}${plot.cell(bar)}</tr>`;
}

function caveatsOf({ schedule, totals }: PackedPlan): Content[] {
  const { problems } = schedule;
  const untimed = schedule.untimed().length;
  const others = problems.length - MOST_PROBLEMS;
  return [
    untimed > 0 &&
      `${counted(untimed, 'linked row has', 'linked rows have')} no duration, and so no time here.`,
    totals.risks.size > 0 && 'Risks are not in these dates.',
    ...problems.slice(0, MOST_PROBLEMS).map(({ message }) => message),
    others > 0 && `The schedule has ${counted(others, 'more problem')}.`,
  ];
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const { tree, schedule, today } = plan;
  const bars = new Bars(tree, schedule, today);
  const dated: Row[] = [];
  yield* eachOf(plan.rows.slice(1), (row) => schedule.of(row.node.id) && dated.push(row));
  const { rows: shown, words } = shownOf(dated);
  let extent: Span | undefined = bars.of(tree.rootId);
  yield* eachOf(shown, (row) => {
    extent = union(extent, bars.extentOf(row.node.id, [row]));
  });
  if (!extent || shown.length === 0) return { body: [] };
  const plot = new Plot(extent, bars.today);
  const rows: Html[] = [];
  yield* eachOf(shown.entries(), ([at, row]) => {
    const bar = bars.of(row.node.id);
    const opens = (shown[at + 1]?.depth ?? 0) > row.depth;
    if (bar) rows.push(rowOf(plan, cite, row, { bar, plot, opens }));
  });
  const keys = Object.entries(LEGEND)
    .filter(([kind]) => plot.drawn.has(kind as Mark))
    .map(([kind, label]) => html`<span><b><i class="mark-${kind}"></i></b>${label}</span> `);
  const columns = [{ heading: 'Row' }, { heading: 'Dates' }, { heading: plot.axis }];
  const opening = [...(words ? [leadIn(words)] : []), html`<p class="legend lead-in">${keys}</p>`];
  return {
    body: opening.concat(table(columns, rows, 'gantt'), remarks(caveatsOf(plan))),
    styles: PACK_STYLES,
  };
}

export const TIMELINE: PackPart = {
  id: 'timeline',
  title: 'Timeline',
  hint: 'A bar for each row, with the critical path.',
  place: 30,
  hasContent: ({ schedule }) => !schedule.isEmpty,
  write,
};
