import { CopyCheck, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import {
  duplicatesFound,
  findDuplicates,
  keepBoth,
  mergePair,
  type PairSide,
} from '../../app/chat/duplicates';
import type { PanelProps } from '../../app/layout';
import { grouped } from '../../common/text';
import { Button, EmptyState, IconButton, Notice, PaneHeader } from '../kit';
import { useApp } from '../use-app';
import './duplicates-pane.css';

function Side({ side, onKeep }: { side: PairSide; onKeep: () => void }): VNode {
  const app = useApp();
  return (
    <div class="duplicate-side">
      <div class="duplicate-text" dir="auto">
        <button
          type="button"
          class="duplicate-name"
          onClick={() => app.project.value.select(side.id)}
        >
          {side.name}
        </button>
        <p class="muted truncate">{[side.place || 'Top level', ...side.facts].join(' · ')}</p>
      </div>
      <Button
        small
        disabled={!side.canBeKept}
        aria-label={`Merge into this one: ${side.name}`}
        onClick={onKeep}
      >
        Merge into this one
      </Button>
    </div>
  );
}

function Pairs({ onSettled }: { onSettled: () => void }): VNode {
  const app = useApp();
  const { pairs, count, complete } = duplicatesFound(app);
  const settle = (how: typeof mergePair, kept: PairSide, other: PairSide) => (): void => {
    how(app, kept.id, other.id);
    onSettled();
  };
  return (
    <>
      <p class="muted">
        {count === 1 ? 'One pair looks' : `${grouped(count)} pairs look`} like the same thing. The
        node that you keep gains the other’s children, sources and missing values.
      </p>
      {!complete && <Notice>There may be more. Settle these, then search again.</Notice>}
      <ul aria-label="Possible duplicates">
        {pairs.map(([a, b]) => (
          <li class="duplicate-pair" key={`${a.id} ${b.id}`}>
            <Side side={a} onKeep={settle(mergePair, a, b)} />
            <Side side={b} onKeep={settle(mergePair, b, a)} />
            <Button small variant="ghost" onClick={settle(keepBoth, a, b)}>
              Keep both
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function DuplicatesPane({ onClose }: PanelProps): VNode {
  const app = useApp();
  const { state, count } = duplicatesFound(app);
  const body = useRef<HTMLDivElement>(null);
  // The pressed button goes away with its pair, and the keyboard must not be left nowhere.
  const keepFocus = (): void => body.current?.focus({ preventScroll: true });
  return (
    <>
      <PaneHeader title="Duplicates" onClose={onClose} closeLabel="Close duplicates">
        <IconButton icon={RefreshCw} label="Search again" onClick={() => findDuplicates(app)} />
      </PaneHeader>
      <div class="pane-body duplicates" ref={body} tabIndex={-1}>
        {state === 'searching' && (
          <p class="muted" role="status">
            Comparing nodes…
          </p>
        )}
        {count > 0 && <Pairs onSettled={keepFocus} />}
        {state !== 'searching' && count === 0 && (
          <EmptyState
            icon={CopyCheck}
            title={state === 'done' ? 'No duplicates to settle' : 'This plan is not checked yet'}
            actions={<Button onClick={() => findDuplicates(app)}>Find duplicates</Button>}
          >
            Search after you add findings or import a file.
          </EmptyState>
        )}
      </div>
    </>
  );
}
