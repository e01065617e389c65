import { TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import defer * as leftOutRows from '../../app/budget/left-out';
import defer * as terms from '../../app/budget/terms';
import { showUndoToast } from '../../app/editing/undo-toast';
import { counted } from '../../common/text';
import { type Headline as Figures, headlineOf } from '../../estimate/headline';
import type { Exposure } from '../../estimate/parts';
import { formatTotal } from '../../estimate/total';
import { besideCurrency, formatRounded } from '../../fields/money';
import { shownValueIn } from '../../fields/values';
import { budgetName, DRAFTED_BUDGET, isDrafted } from '../../tree/drafted';
import { projectOf, rootOf } from '../../tree/tree';
import { Button } from '../kit';
import { Slot } from '../shell/slot';
import { useApp } from '../use-app';
import { RowsButton } from './rows-button';
import './headline.css';

const FILTER_LABEL = 'Not counted';

export const notCounted = (rows: number): string =>
  `${counted(rows, 'row is', 'rows are')} not counted`;

/** The whole project's total, whatever the zoom or the filter. */
export function Headline(): VNode | null {
  const app = useApp();
  const project = app.project.value;
  const headline = headlineOf(project.liveTotals);
  const exposure = project.totals().exposureOf(project.tree.rootId);
  if (!headline) return exposure ? <Risks {...exposure} /> : null;
  const { figure, spread, leftOut, apart, unrated, margin } = headline;
  const [wanted] = unrated;
  const offered = figure ? undefined : apart.find(({ currency }) => unrated.includes(currency));

  function adopt(currency: string): void {
    terms.setCurrency(project, currency);
    showUndoToast(app, project, `The project’s currency is now ${currency}.`);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: these are no fields of a form
    <div class="headline" role="group" aria-label="Project total">
      <Button
        small
        variant="ghost"
        class="headline-total"
        data-tooltip="Budget, rates and brief"
        onClick={() => app.commands.run('budget_settings')}
      >
        <span class="headline-label">Total</span>{' '}
        <strong>{figure || formatTotal(apart) || 'not known yet'}</strong>
      </Button>
      <div class="headline-notes">
        {spread && (
          <span class="headline-note" data-tooltip="With every range and open choice low, and high">
            {spread}
          </span>
        )}
        {margin && <Margin margin={margin} />}
        {leftOut > 0 && <LeftOut {...headline} />}
        <Unpriced />
        <Slot name="beside-total" />
        {exposure && <Risks {...exposure} />}
        {wanted && (
          <Button small onClick={() => app.commands.run('budget_settings', wanted)}>
            Set a rate for {wanted}
          </Button>
        )}
        {offered && (
          <Button small onClick={() => adopt(offered.currency)}>
            Make {offered.currency} the project’s currency
          </Button>
        )}
      </div>
    </div>
  );
}

/** Unpacked after the first paint. */
function Unpriced(): VNode | null {
  const [note, setNote] = useState<typeof import('./unpriced-note')>();
  useEffect(() => void import('./unpriced-note').then(setNote), []);
  return note ? <note.UnpricedNote /> : null;
}

function Margin({ margin }: Required<Pick<Figures, 'margin'>>): VNode {
  const { tree } = useApp().project.value;
  const { budget, currency } = projectOf(tree);
  const root = rootOf(tree);
  const stated = `The ${budgetName(root)} is ${shownValueIn(budget, currency)}.`;
  const atHigh = margin.overAtHigh ? ` The high end is ${margin.overAtHigh} over it.` : '';
  return (
    <span class="headline-note" data-over={margin.isOver} data-tooltip={stated + atHigh}>
      {margin.text}
      {isDrafted(root, DRAFTED_BUDGET) && ' (the budget is a guess)'}
    </span>
  );
}

function Risks({ risks, expected, unrated, uncounted }: Exposure): VNode {
  const app = useApp();
  const figure = formatRounded(Math.abs(expected), app.project.value.totals().currency);
  return (
    <Button
      small
      variant="ghost"
      data-tooltip="Risks are not in the total or the schedule. Open the risk register"
      onClick={() => app.commands.run('risk_register')}
    >
      {expected !== 0 && `${expected < 0 ? '−' : '+'} ${figure} expected from `}
      {counted(risks, 'risk')}
      {unrated + uncounted > 0 && `, ${unrated + uncounted} not counted`}
    </Button>
  );
}

function LeftOut({ figure, leftOut, apart }: Figures): VNode {
  const project = useApp().project.value;
  const amounts =
    figure && apart.length > 0
      ? `, with ${besideCurrency(formatTotal(apart), projectOf(project.tree).currency)}`
      : '';
  return (
    <RowsButton
      icon={TriangleAlert}
      label={FILTER_LABEL}
      tooltip={`Show what the total leaves out${amounts}`}
      rows={(shown, label) => leftOutRows.showLeftOut(shown, label)}
    >
      {notCounted(leftOut)}
      {!figure && apart.some(({ per }) => !per) && ` in ${project.totals().currency}`}
    </RowsButton>
  );
}
