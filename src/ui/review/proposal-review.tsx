import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import {
  branchCountedTwice,
  isQuickToRecount,
  movesTotal,
  totalsAround,
} from '../../app/review/effect';
import { watchPreview } from '../../app/review/pending';
import { grouped } from '../../common/text';
import type { Preview, PreviewRow } from '../../merge/preview-types';
import type { Choices, Proposal } from '../../merge/proposal';
import { Button, Disclosure, Notice, useCapped } from '../kit';
import { Doubt } from '../report/report-body';
import { useApp } from '../use-app';
import { DestinationPicker } from './destination-picker';
import { ReviewRow } from './review-row';
import './review.css';

const FIRST_ROWS = 25;

type Choose = (changes: Choices) => void;

function usePreview(proposal: Proposal, choices: Choices): Preview | null {
  const app = useApp();
  const [preview, setPreview] = useState<Preview | null>(null);
  useLayoutEffect(() => watchPreview(app, proposal, choices, setPreview), [proposal, choices]);
  return preview;
}

const listedRows = ({ rows }: Preview): PreviewRow[] =>
  rows.filter((row) => !row.suggestion.confirms);

function tallyOf(preview: Preview): string {
  const counted = listedRows(preview).filter((row) => !row.suggestion.heading);
  const open = counted.filter((row) => row.status !== 'present');
  if (open.length === 0) return 'all in the plan';
  const ticked = open.filter((row) => row.ticked).length;
  return `${grouped(ticked)} of ${grouped(open.length)} ticked`;
}

function Totals({ preview }: { preview: Preview }): VNode {
  const app = useApp();
  const [askedFor, setAskedFor] = useState<Preview | null>(null);
  const isWanted = askedFor === preview || isQuickToRecount(app, preview);
  const totals = useMemo(() => isWanted && totalsAround(app, preview), [preview, isWanted]);
  if (!totals) {
    return (
      <Button small variant="ghost" class="show-more" onClick={() => setAskedFor(preview)}>
        Show the effect on the total
      </Button>
    );
  }
  return (
    <p class="review-totals">
      <span class="muted">Plan total {totals.before} →</span> <strong>{totals.after}</strong>
    </p>
  );
}

/** Ticks the cited values that would replace older ones, but none that the user has just edited. */
function TakeAll({ rows, onChoose }: { rows: PreviewRow[]; onChoose: Choose }): VNode | null {
  const replacements = rows.flatMap((row) =>
    row.changes
      .filter(({ overwrites, source, ticked }) => overwrites && source && !ticked)
      .filter(({ doubt, editedMeanwhile }) => !row.suggestion.doubt && !doubt && !editedMeanwhile)
      .map((change) => [row.key, change.key]),
  );
  if (replacements.length < 2) return null;
  const ticks = Object.fromEntries(replacements.flat().map((key) => [key, true]));
  return (
    <Button small onClick={() => onChoose({ ticks })}>
      Take all new values
    </Button>
  );
}

interface RowsProps {
  preview: Preview;
  accepted?: boolean;
  onChoose: Choose;
}

function Rows({ preview, accepted, onChoose }: RowsProps): VNode {
  const rows = listedRows(preview);
  const [shown, more] = useCapped(rows, FIRST_ROWS);
  const confirmed = preview.rows.length - rows.length;
  const open = rows.filter((row) => row.status !== 'present');
  const allTicked = open.every((row) => row.ticked);
  const tickAll = (): void =>
    onChoose({ ticks: Object.fromEntries(open.map(({ key }) => [key, !allTicked])) });
  return (
    <>
      {open.length > 1 && (
        <Button small variant="ghost" class="review-all" onClick={tickAll}>
          {allTicked ? 'Untick all' : 'Tick all'}
        </Button>
      )}
      <ul class="review-rows" aria-label="Suggestions">
        {shown.map((row) => (
          <ReviewRow key={row.key} row={row} accepted={accepted} onChoose={onChoose} />
        ))}
      </ul>
      {more}
      {confirmed > 0 && <p class="muted">{confirmed} unchanged; their dates are renewed.</p>}
      <TakeAll rows={rows} onChoose={onChoose} />
    </>
  );
}

function Landing({ preview, onChoose }: { preview: Preview; onChoose: Choose }): VNode | null {
  const addsNodes = preview.rows.some((row) => row.status === 'new');
  if (!addsNodes && !preview.needsDestination) return null;
  return (
    <>
      {preview.needsDestination && (
        <Notice tone="warning" role="alert">
          The node that this was for has been deleted. Where should it go?
        </Notice>
      )}
      <DestinationPicker preview={preview} onPick={(destination) => onChoose({ destination })} />
      {preview.proposal.options && (
        <label class="review-option">
          <input
            type="checkbox"
            checked={preview.asAlternatives}
            onChange={(event) => onChoose({ asAlternatives: event.currentTarget.checked })}
          />
          <span>
            As alternatives <span class="muted">(only your choice counts)</span>
          </span>
        </label>
      )}
    </>
  );
}

interface ProposalReviewProps {
  proposal: Proposal;
  /** Keep its identity between renders: a new one is previewed afresh. */
  choices: Choices;
  /** Add these to `choices` with `withChoices`. */
  onChoose: Choose;
  folded?: boolean;
  /** The user has added these, so “Already there” would read as a refusal. */
  accepted?: boolean;
}

/** What a proposal would do to the open plan as it is now, with a tick for each part. */
export function ProposalReview(props: ProposalReviewProps): VNode {
  const app = useApp();
  const { proposal, choices, onChoose, folded, accepted } = props;
  const preview = usePreview(proposal, choices);
  if (!preview) return <p class="review muted">Comparing with the plan…</p>;
  const countedTwice = branchCountedTwice(app, preview);
  return (
    <div class="review">
      <Disclosure summary={`Suggestions · ${tallyOf(preview)}`} defaultOpen={!folded}>
        <Rows preview={preview} accepted={accepted} onChoose={onChoose} />
      </Disclosure>
      <Landing preview={preview} onChoose={onChoose} />
      {movesTotal(app, preview) && <Totals preview={preview} />}
      {countedTwice !== undefined && (
        <Doubt>
          The amount for “{countedTwice}” comes on top of the amounts beneath it. Untick it if it
          covers them.
        </Doubt>
      )}
    </div>
  );
}
