import { ChevronDown, ChevronUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Source } from '../../evidence/source';
import { isMoney } from '../../fields/money';
import type { PreviewRow, ValueChange } from '../../merge/preview-types';
import type { Choices, Role } from '../../merge/proposal';
import { tickRow, tickValues } from '../../merge/ticks';
import { shortNameOf } from '../../tree/node';
import { Badge, Button, IconButton } from '../kit';
import { Citation } from '../report/citation';
import { Doubt } from '../report/report-body';
import { Gist } from './gist';
import { Match } from './match';
import { RolePicker } from './role-picker';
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

/** Which node a row is about. One that research was aimed at is no guess, and cannot be refused. */
function Identity({ row, accepted, onChoose }: ReviewRowProps): VNode | null {
  const { key, match, repeats, suggestion, status } = row;
  const settle = (id: string | null): void => onChoose({ sameAs: { [key]: id } });
  const verb = status === 'update' ? 'Updates' : 'The same as';
  if (repeats) {
    return (
      <div class="review-match">
        <span>
          {verb} “{repeats.name}” above
        </span>
        <Button small variant="ghost" onClick={() => settle(null)}>
          Keep apart
        </Button>
      </div>
    );
  }
  const isSettled = accepted && status === 'present';
  if (match && (suggestion.target !== undefined || isSettled)) {
    const isRenamed = match.name !== suggestion.name;
    const where = [match.path, isRenamed && match.name].filter(Boolean).join(' › ');
    return where && (isRenamed || !isSettled) ? <p class="muted">In {where}</p> : null;
  }
  const kind = status === 'update' ? 'update' : 'same';
  const wording = suggestion.alternatives && !suggestion.distinct ? 'options' : kind;
  return <Match kinship={row} wording={wording} onSettle={settle} />;
}

export function ReviewRow({ row, accepted, onChoose }: ReviewRowProps): VNode {
  const { suggestion, depth, status, changes, ticked } = row;
  const [unfolded, setUnfolded] = useState(false);
  const [listed, setListed] = useState<readonly string[]>([]);
  const canFold = status === 'new' && changes.length > 0;
  const isListed = (change: ValueChange): boolean =>
    !canFold ||
    unfolded ||
    !!(change.pricing?.choice ?? change.pricing?.working) ||
    !change.ticked ||
    !!change.doubt ||
    listed.includes(change.key);

  function tickValue(change: ValueChange, value: boolean): void {
    setListed([...listed, change.key]);
    onChoose({ ticks: tickValues(row, [change], value) });
  }

  /** Its amounts go back to what the new role makes of them. */
  function pickRole(role: Role): void {
    const amounts = changes.filter(({ after }) => isMoney(after));
    const ticks = Object.fromEntries(amounts.map(({ key }) => [key, undefined]));
    onChoose({ roles: { [row.key]: role }, ticks });
  }

  return (
    <li class="review-row" style={{ '--depth': Math.min(depth, DEEPEST_INDENT) }}>
      <div class="review-name">
        <label>
          <input
            type="checkbox"
            checked={ticked}
            disabled={status === 'present'}
            onChange={(event) => onChoose({ ticks: tickRow(row, event.currentTarget.checked) })}
          />
          <span dir="auto">{shortNameOf(suggestion)}</span>
        </label>
        {row.role !== undefined && status !== 'present' && !(accepted && row.match) && (
          <RolePicker row={row} onPick={pickRole} />
        )}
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
        <Identity row={row} accepted={accepted} onChoose={onChoose} />
        <Gist changes={changes.filter((change) => !isListed(change))} />
        <ul>
          {changes.filter(isListed).map((change) => (
            <ValueChangeRow
              key={change.key}
              change={change}
              rowTicked={ticked}
              onTick={(value) => tickValue(change, value)}
              onPick={(ticks) => onChoose({ ticks })}
            />
          ))}
        </ul>
        {status !== 'present' && suggestion.linksInWords && (
          <p class="muted" dir="auto">
            {suggestion.linksInWords}
          </p>
        )}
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
