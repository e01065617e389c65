import type { VNode } from 'preact';
import { choose, type Offer, offerOfRun } from '../../app/review/offer';
import { getOwn } from '../../common/records';
import type { PreviewRow, ValueChange } from '../../merge/preview-types';
import { tickValues } from '../../merge/ticks';
import { lands, waits } from '../../merge/waiting';
import type { Run } from '../../research/run';
import { Quotation } from '../fields/quotation';
import { Badge, useCapped } from '../kit';
import { usePreview } from '../review/effect-summary';
import { type Shown, useShown } from '../review/use-shown';
import { ValueChangeRow } from '../review/value-change';
import { useApp } from '../use-app';

const FIRST_ROWS = 6;

/** The values that wait, and those that the user has decided, which keep their place and controls. */
function questionsOf(row: PreviewRow, { review }: Offer): ValueChange[] {
  const isDecided = (key = ''): boolean => getOwn(review.choices.ticks, key) !== undefined;
  return row.changes.filter(
    (change) =>
      waits(row, change) || isDecided(change.key) || isDecided(change.pricing?.choice?.key),
  );
}

function inWords(change: ValueChange, show: Shown): string {
  const { before } = change;
  return `${before === undefined ? '' : `${show.value(before)} → `}${show.after(change)}`;
}

function Others({
  lead,
  changes,
}: {
  lead: string;
  changes: readonly ValueChange[];
}): VNode | null {
  const show = useShown();
  const values = changes.map((change) => `${change.label} ${inWords(change, show)}`).join(' · ');
  return values ? (
    <p class="run-facts" dir="auto">
      {lead}
      {values}
    </p>
  ) : null;
}

function FoundRow({ row, offer }: { row: PreviewRow; offer: Offer }): VNode {
  const app = useApp();
  const show = useShown();
  const questions = questionsOf(row, offer);
  const [first] = row.changes;
  const shown = first && lands(row, first) && !questions.includes(first) ? first : undefined;
  const others = row.changes.filter((change) => change !== shown && !questions.includes(change));
  const isWaiting = questions.some((change) => waits(row, change));
  return (
    <li>
      <p class="found-value">
        <bdi class="truncate">{row.suggestion.name}</bdi>{' '}
        {shown && <bdi class="truncate">{inWords(shown, show)}</bdi>}
        {!shown && isWaiting && <Badge tone="warning">Needs your choice</Badge>}
        {!first && <Badge>In the plan</Badge>}
      </p>
      {shown && <Quotation quotation={shown} />}
      {shown?.pricing?.working && <p class="run-facts">{show.sum(shown.pricing.working)}</p>}
      {questions.length > 0 && (
        <ul class="review">
          {questions.map((change) => (
            <ValueChangeRow
              key={change.key}
              change={change}
              rowTicked={row.ticked}
              onTick={(ticked) => choose(app, offer, { ticks: tickValues(row, [change], ticked) })}
              onPick={(ticks) => choose(app, offer, { ticks })}
            />
          ))}
        </ul>
      )}
      <Others lead="" changes={others.filter((change) => lands(row, change))} />
      <Others lead="Left out: " changes={others.filter((change) => !lands(row, change))} />
    </li>
  );
}

function FoundRows({ offer }: { offer: Offer }): VNode | null {
  const preview = usePreview(offer.proposal, offer.review.choices);
  const isAsked = (row: PreviewRow): boolean => questionsOf(row, offer).length > 0;
  const rows = (preview?.rows ?? []).filter(
    ({ suggestion }) => suggestion.fields && !suggestion.confirms,
  );
  const ordered = [...rows.filter(isAsked), ...rows.filter((row) => !isAsked(row))];
  const [shown, more] = useCapped(ordered, FIRST_ROWS);
  if (rows.length === 0) return null;
  return (
    <>
      <ul class="found-values" aria-label="Values found">
        {shown.map((row) => (
          <FoundRow key={row.key} row={row} offer={offer} />
        ))}
      </ul>
      {more}
    </>
  );
}

/** What a run that fills cells would give each row, with the rows that wait for the user first. */
export function FoundValues({ run }: { run: Run }): VNode | null {
  const offer = run.state === 'finished' && offerOfRun(run);
  return offer ? <FoundRows offer={offer} /> : null;
}
