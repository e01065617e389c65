import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ChangeWording } from '../../app/files/change-words';
import { clamp } from '../../common/numbers';
import { capitalised } from '../../common/text';
import type { ChangeKind, Revision, RowChange } from '../../merge/revision/compare';
import { Badge, Button, type Tone } from '../kit';
import { useRowWindow } from '../rows/use-row-window';

const ROW_HEIGHT = 48;
const PAGE_ROWS = 8;

const TONES: Record<ChangeKind, Tone> = {
  changed: 'info',
  added: 'accent',
  moved: 'warning',
  removed: 'danger',
  kept: 'neutral',
};

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', PAGE_ROWS],
  ['PageUp', -PAGE_ROWS],
  ['End', Number.POSITIVE_INFINITY],
  ['Home', Number.NEGATIVE_INFINITY],
]);

/** A button at the end of a row. */
export interface RowAction {
  readonly label: string;
  readonly run: () => void;
}

interface ChangeRowProps {
  change: RowChange;
  wording: ChangeWording;
  ticked: boolean;
  isCurrent: boolean;
  isChoice: boolean;
  onTick: (ticked: boolean) => void;
  onFocus: () => void;
}

function ChangeRow({
  change,
  wording,
  ticked,
  isCurrent,
  isChoice,
  onTick,
  onFocus,
}: ChangeRowProps): VNode {
  const { name, path, label, before, after, caution } = wording.of(change);
  const isKept = change.kind === 'kept';
  const whole = [label, [before, after].filter(Boolean).join(' → '), caution].filter(Boolean);
  return (
    <label title={`${[path, name].filter(Boolean).join(' › ')}\n${whole.join(' ')}`}>
      <input
        type={isChoice ? 'radio' : 'checkbox'}
        checked={ticked}
        aria-disabled={isKept}
        tabIndex={isCurrent ? 0 : -1}
        onFocus={onFocus}
        onClick={(event) => isKept && event.preventDefault()}
        onChange={(event) => onTick(event.currentTarget.checked)}
      />
      <span class="change-name truncate">
        <bdi>{name}</bdi> <bdi class="muted">{path}</bdi>
      </span>
      <Badge tone={TONES[change.kind]}>{capitalised(change.kind)}</Badge>
      <span class="change-values">
        {label && <span class="muted">{label} </span>}
        {before && <del dir="auto">{before}</del>}
        {before && after && <span> → </span>}
        {after && <ins dir="auto">{after}</ins>}
        {caution && <span class="change-caution"> {caution}</span>}
      </span>
    </label>
  );
}

interface ChangeListProps {
  revision: Revision;
  changes: readonly RowChange[];
  isOn: (change: RowChange) => boolean;
  onTick: (change: RowChange, ticked: boolean) => void;
  actionOf?: (change: RowChange) => RowAction | undefined;
  /** One row is to be chosen, and none ticked. */
  isChoice?: boolean;
  takesFocus?: boolean;
}

/** Only the rows in sight are drawn, so the list is one tab stop, and the arrows move in it. */
export function ChangeList(props: ChangeListProps): VNode {
  const { revision, changes, isOn, onTick, actionOf, isChoice = false, takesFocus = false } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useRowWindow(scroller, changes.length, ROW_HEIGHT);
  const wording = useMemo(() => new ChangeWording(revision), [revision]);
  const [chosen, setChosen] = useState(0);
  const current = Math.min(chosen, changes.length - 1);
  const isMoving = useRef(takesFocus);

  useLayoutEffect(() => {
    const box = scroller.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (isMoving.current) box?.focus({ preventScroll: true });
    isMoving.current = false;
  }, [current]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS.get(event.key);
    if (step === undefined) return;
    event.preventDefault();
    const next = clamp(current + step, 0, changes.length - 1);
    isMoving.current = next !== current;
    rows.scrollTo(next);
    setChosen(next);
  }

  const inSight = Array.from({ length: rows.end - rows.start }, (_, at) => rows.start + at);
  const drawn = [...new Set([...inSight, current])].sort((a, b) => a - b);
  return (
    <div class="change-list" ref={scroller}>
      <ul aria-label="Changes" style={{ height: `${rows.height}px` }} onKeyDown={onKeyDown}>
        {drawn.map((at) => {
          const change = changes[at] as RowChange;
          const action = actionOf?.(change);
          return (
            <li
              key={change.key}
              aria-posinset={at + 1}
              aria-setsize={changes.length}
              style={{ top: `${rows.topOf(at)}px`, height: `${ROW_HEIGHT}px` }}
            >
              <ChangeRow
                change={change}
                wording={wording}
                ticked={isOn(change)}
                isChoice={isChoice}
                isCurrent={at === current}
                onTick={(ticked) => onTick(change, ticked)}
                onFocus={() => setChosen(at)}
              />
              {action && (
                <Button small tabIndex={at === current ? 0 : -1} onClick={action.run}>
                  {action.label}
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
