import { ChevronDown, ChevronUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Source } from '../../evidence/source';
import type { PreviewRow, ValueChange } from '../../merge/preview-types';
import type { Choices } from '../../merge/proposal';
import { Badge, Button, IconButton } from '../kit';
import { Citation } from '../report/citation';
import { Doubt } from '../report/report-body';
import { Gist } from './gist';
import { ValueChangeRow } from './value-change';

const DEEPEST_INDENT = 5;
const MOST_CITATIONS = 3;

interface ReviewRowProps {
  row: PreviewRow;
  accepted?: boolean;
  onChoose: (changes: Choices) => void;
}

/** The row's sources that none of its values shows already. */
function otherSources({ suggestion, changes }: PreviewRow): Source[] {
  const shown = new Set(changes.map(({ source }) => source?.url));
  return (suggestion.sources ?? []).filter(({ url }) => !shown.has(url)).slice(0, MOST_CITATIONS);
}

function Status({ row, accepted }: { row: PreviewRow; accepted?: boolean }): VNode {
  if (row.status === 'present' && accepted) return <Badge tone="accent">In the plan</Badge>;
  if (row.status === 'new') return <Badge tone="accent">New</Badge>;
  return row.status === 'update' ? <Badge tone="info">Update</Badge> : <Badge>Already there</Badge>;
}

/** Names the node that a row is, or may be, and lets the user settle it. */
function Match({ row, onChoose }: ReviewRowProps): VNode | null {
  const { key, match, repeats, possibly, suggestion, status } = row;
  const settle = (id: string | null) => (): void => onChoose({ sameAs: { [key]: id } });
  if (possibly) {
    return (
      <div class="review-match">
        <span>Possibly the same as “{possibly.name}”</span>
        <Button small onClick={settle(possibly.id)}>
          Same
        </Button>
        <Button small onClick={settle(null)}>
          Different
        </Button>
      </div>
    );
  }
  const other = match ?? repeats;
  const isAimed = suggestion.target !== undefined;
  if (!other || ((isAimed || status === 'present') && other.name === suggestion.name)) return null;
  return (
    <div class="review-match">
      <span>
        {status === 'update' ? 'Updates' : 'The same as'} “{other.name}”
      </span>
      {!isAimed && (
        <Button small variant="ghost" onClick={settle(null)}>
          Keep apart
        </Button>
      )}
    </div>
  );
}

export function ReviewRow({ row, accepted, onChoose }: ReviewRowProps): VNode {
  const { key, suggestion, depth, status, changes, ticked } = row;
  const [unfolded, setUnfolded] = useState(false);
  const [listed, setListed] = useState<readonly string[]>([]);
  const canFold = status === 'new' && changes.length > 0;
  const isListed = (change: ValueChange): boolean =>
    !canFold || unfolded || !change.ticked || !!change.doubt || listed.includes(change.key);

  function tickValue(change: ValueChange, value: boolean): void {
    setListed([...listed, change.key]);
    onChoose({ ticks: { [change.key]: value, ...(value && { [key]: true }) } });
  }

  return (
    <li class="review-row" style={{ '--depth': Math.min(depth, DEEPEST_INDENT) }}>
      <div class="review-name">
        <label>
          <input
            type="checkbox"
            checked={ticked}
            disabled={status === 'present'}
            onChange={(event) => onChoose({ ticks: { [key]: event.currentTarget.checked } })}
          />
          <span dir="auto">{suggestion.name || 'Untitled'}</span>
        </label>
        <Status row={row} accepted={accepted} />
        {canFold && (
          <IconButton
            small
            icon={unfolded ? ChevronUp : ChevronDown}
            label={`Values of ${suggestion.name}`}
            tooltip="Each value, with its source"
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          />
        )}
      </div>
      <div class="review-details">
        <Match row={row} onChoose={onChoose} />
        <Gist changes={changes.filter((change) => !isListed(change))} />
        <ul>
          {changes.filter(isListed).map((change) => (
            <ValueChangeRow
              key={change.key}
              change={change}
              rowTicked={ticked}
              onTick={(value) => tickValue(change, value)}
            />
          ))}
        </ul>
        {status !== 'present' && suggestion.doubt && <Doubt>{suggestion.doubt}</Doubt>}
        {status !== 'present' &&
          suggestion.omissions?.map((omission) => <Doubt key={omission}>{omission}</Doubt>)}
        {(unfolded || status === 'update') && (
          <p>
            {otherSources(row).map((source) => (
              <Citation key={source.url} source={source} />
            ))}
          </p>
        )}
      </div>
    </li>
  );
}
