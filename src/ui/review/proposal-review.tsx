import type { VNode } from 'preact';
import { oncePer } from '../../common/remembered';
import { grouped } from '../../common/text';
import { soleNeedOf } from '../../merge/destination';
import type { Preview, PreviewRow, ValueChange } from '../../merge/preview-types';
import { type Choices, GROUP_KEY, type Proposal } from '../../merge/proposal';
import { hasSafePart, tickAll, tickValues } from '../../merge/ticks';
import type { NodeId } from '../../tree/node';
import { Button, Disclosure, Notice, useCapped } from '../kit';
import { DestinationPicker } from './destination-picker';
import { EffectSummary, usePreview } from './effect-summary';
import { Match } from './match';
import { ReviewRow } from './review-row';
import './review.css';

const FIRST_ROWS = 25;

type Choose = (changes: Choices) => void;

/** Those of a file or a cited source that replace older ones, but none just edited. */
const replacementsIn = (row: PreviewRow): ValueChange[] =>
  row.changes.filter(
    ({ overwrites, ticked, source, doubt, editedMeanwhile }) =>
      overwrites &&
      !(ticked && row.ticked) &&
      (source || row.suggestion.distinct) &&
      !(row.suggestion.doubt || doubt || editedMeanwhile),
  );

/** A long file's news comes first, under its headings, and then what the plan has already. */
function withNewsFirst(rows: PreviewRow[]): PreviewRow[] {
  const news: PreviewRow[] = [];
  const rest: PreviewRow[] = [];
  let depthOfNews = 0;
  for (const row of rows.toReversed()) {
    const isNews = row.status !== 'present' || row.depth < depthOfNews;
    if (isNews) depthOfNews = row.depth;
    (isNews ? news : rest).push(row);
  }
  return rest.concat(news).reverse();
}

interface Overview {
  /** In the order shown. */
  readonly rows: PreviewRow[];
  readonly open: PreviewRow[];
  readonly isFile: boolean;
  readonly tally: string;
  readonly allTicked: boolean;
  readonly replacements: number;
}

/** In one pass, and once, since a file may have 100,000 rows. */
const overviewOf = oncePer((preview: Preview): Overview => {
  const rows: PreviewRow[] = [];
  const open: PreviewRow[] = [];
  let [isFile, allTicked, replacements, counted, ticked] = [false, true, 0, 0, 0];
  for (const row of preview.rows) {
    const { confirms, distinct, heading } = row.suggestion;
    if (confirms) continue;
    rows.push(row);
    if (distinct) isFile = true;
    if (row.status === 'present') continue;
    open.push(row);
    if (!row.ticked && hasSafePart(row)) allTicked = false;
    if (row.changes.some(({ overwrites }) => overwrites))
      replacements += replacementsIn(row).length;
    if (!heading) counted++;
    if (!heading && row.ticked) ticked++;
  }
  const tally =
    counted > 0 ? `${grouped(ticked)} of ${grouped(counted)} ticked` : 'all in the plan';
  const shown = isFile && open.length < rows.length ? withNewsFirst(rows) : rows;
  return { rows: shown, open, isFile, tally, allTicked, replacements };
});

export function TakeAll({ preview, onChoose }: RowsProps): VNode | null {
  const { rows, replacements } = overviewOf(preview);
  if (replacements < 2) return null;
  const takeAll = (): void => {
    const taking = rows.filter((row) => replacementsIn(row).length > 0);
    const ticks = taking.flatMap((row) =>
      Object.entries(tickValues(row, replacementsIn(row), true)),
    );
    onChoose({ ticks: Object.fromEntries(ticks) });
  };
  return <Button onClick={takeAll}>Take all new values</Button>;
}

interface RowsProps {
  preview: Preview;
  accepted?: boolean;
  onChoose: Choose;
}

function Rows({ preview, accepted, onChoose }: RowsProps): VNode {
  const { rows, open, isFile, allTicked } = overviewOf(preview);
  const [shown, more] = useCapped(rows, FIRST_ROWS);
  const confirmed = preview.rows.length - rows.length;
  const toggleAll = (): void => onChoose({ ticks: tickAll(open, !allTicked) });
  return (
    <>
      {open.length > 1 && open.some((row) => row.ticked || hasSafePart(row)) && (
        <Button small variant="ghost" class="review-all" onClick={toggleAll}>
          {allTicked ? 'Untick all' : 'Tick all'}
        </Button>
      )}
      {isFile && <TakeAll preview={preview} onChoose={onChoose} />}
      <ul aria-label="Suggestions">
        {shown.map((row) => (
          <ReviewRow key={row.key} row={row} accepted={accepted} onChoose={onChoose} />
        ))}
      </ul>
      {more}
      {confirmed > 0 && <p class="muted">{confirmed} unchanged; their dates are renewed.</p>}
    </>
  );
}

function Landing({
  preview,
  accepted,
  isDeclined,
  onChoose,
}: RowsProps & { isDeclined: boolean }): VNode | null {
  const { rows, proposal, group, asAlternatives } = preview;
  // What research was aimed at stays where it is, and its findings with it.
  const canMove = rows.some(
    ({ depth, suggestion, status }) =>
      depth === 0 &&
      (suggestion.target === undefined || suggestion.alternatives || status === 'new'),
  );
  const isDone = accepted && rows.every(({ status }) => status !== 'new');
  if ((!canMove || isDone) && !preview.needsDestination) return null;
  // A new place outweighs an earlier word on which group the options join.
  const groupKey = soleNeedOf(proposal)?.key ?? GROUP_KEY;
  const pick = (destination: NodeId | null): void =>
    onChoose({ destination, sameAs: accepted ? {} : { [groupKey]: undefined } });
  return (
    <>
      {preview.needsDestination && (
        <Notice tone="warning" role="alert">
          The node that this was for has been deleted. Where should it go?
        </Notice>
      )}
      <DestinationPicker preview={preview} onPick={pick} />
      {(preview.hasOptions || asAlternatives || isDeclined) && (
        <label>
          <input
            type="checkbox"
            checked={asAlternatives}
            onChange={(event) => onChoose({ asAlternatives: event.currentTarget.checked })}
          />
          <span>
            As alternatives <span class="muted">(only your choice counts)</span>
          </span>
        </label>
      )}
      {group && (
        <Match
          kinship={group}
          wording="options"
          onSettle={(id) => onChoose({ sameAs: { [GROUP_KEY]: id } })}
        />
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
  /** The words on what accepting will do stand beside the button instead. */
  withoutEffect?: boolean;
}

/** What a proposal would do to the open plan as it is now, with a tick for each part. */
export function ProposalReview(props: ProposalReviewProps): VNode {
  const { proposal, choices, onChoose, folded, accepted, withoutEffect } = props;
  const preview = usePreview(proposal, choices);
  if (!preview) return <p class="review muted">Comparing with the plan…</p>;
  return (
    <div class="review">
      <Disclosure summary={`Suggestions · ${overviewOf(preview).tally}`} defaultOpen={!folded}>
        <Rows preview={preview} accepted={accepted} onChoose={onChoose} />
      </Disclosure>
      <Landing
        preview={preview}
        accepted={accepted}
        isDeclined={choices.asAlternatives === false}
        onChoose={onChoose}
      />
      {!withoutEffect && <EffectSummary preview={preview} />}
    </div>
  );
}
