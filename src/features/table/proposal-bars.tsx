import { Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { updateReview } from '../../app/review/offer';
import { type PendingPreview, pendingPreviews } from '../../app/review/pending';
import { counted } from '../../common/text';
import { Button } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { type CellState, type ColumnRun, columnRuns } from './cell-runs';
import { acceptAll, describeEffect, isTicked, proposedIn } from './proposed';

/** An offer that also adds nodes is accepted where those can be seen: in the chat. */
const onlyFillsCells = ({ preview }: PendingPreview): boolean =>
  preview.rows.every(({ suggestion: { target, description, notes } }) => {
    return target !== undefined && !description && !notes;
  });

const countIn = (run: ColumnRun | undefined, ...states: CellState[]): number =>
  run?.states.filter(([, state]) => states.includes(state)).length ?? 0;

/** One line for each run whose values wait in the cells. */
export function ProposalBars(): VNode {
  const app = useApp();
  const offers = pendingPreviews(app).value.filter(onlyFillsCells);
  const runs = columnRuns(app).value.filter(({ isAccepted }) => !isAccepted);
  const ids = new Set([...runs.map(({ id }) => id), ...offers.map(({ offer }) => offer.id)]);
  return (
    <>
      {[...ids].map((id) => (
        <ProposalBar
          key={id}
          id={id}
          run={runs.find((run) => run.id === id)}
          pending={offers.find(({ offer }) => offer.id === id)}
        />
      ))}
    </>
  );
}

interface ProposalBarProps {
  id: string;
  run?: ColumnRun;
  pending?: PendingPreview;
}

function ProposalBar({ id, run, pending }: ProposalBarProps): VNode | null {
  const app = useApp();
  const effect = useMemo(() => pending && describeEffect(app, pending.preview), [pending]);
  const values = pending ? proposedIn(pending) : [];
  const ticked = values.filter(isTicked).length;
  const left = countIn(run, 'waiting', 'searching');
  const notFound = countIn(run, 'not-found');
  const failed = countIn(run, 'failed');
  const facts = [
    values.length > 0 && `${counted(values.length, 'value')} proposed`,
    notFound > 0 && `${notFound} not found`,
    failed > 0 && `${failed} failed`,
    left > 0 && `${left} to go`,
  ].filter(Boolean);
  if (facts.length === 0) return null;
  const held = values.length - ticked;
  const dismiss = (): void => updateReview(app, id, (review) => ({ ...review, dismissed: true }));
  return (
    <section class="proposal-bar" aria-label="Proposed values">
      <Sparkles size={15} aria-hidden />
      <div>
        <p role="status">
          <strong>
            <bdi>{run?.field.label ?? pending?.offer.proposal.label}</bdi>
          </strong>{' '}
          · {facts.join(', ')}
        </p>
        <p class="muted">
          {ticked > 0 && `${effect || 'Totals stay the same'}. `}
          {held > 0 &&
            `Check ${counted(held, 'value')} by cell: one that is in doubt, or would replace yours, is never taken unasked.`}
        </p>
      </div>
      {pending && ticked > 0 && (
        <Button small variant="primary" onClick={() => acceptAll(app, pending)}>
          {held > 0 ? `Accept ${ticked}` : 'Accept all'}
        </Button>
      )}
      {!run?.isRunning && (
        <Button small variant="ghost" data-tooltip="The result stays in the chat" onClick={dismiss}>
          Dismiss
        </Button>
      )}
    </section>
  );
}
