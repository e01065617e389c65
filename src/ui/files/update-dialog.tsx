import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { IncomingFile } from '../../app/files/incoming-file';
import {
  acceptUpdate,
  countsInWords,
  effectOfUpdate,
  fileToUpdateFrom,
  laterEditsInWords,
  mismatchInWords,
  type Offers,
  revisionOf,
  type UpdateEffect,
} from '../../app/files/update-file';
import type { PanelProps } from '../../app/layout';
import { totalInWords } from '../../app/review/effect';
import { pause } from '../../common/pause';
import { runSteps, type Steps } from '../../common/steps';
import { capitalised, counted, grouped } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import {
  CHANGE_KINDS,
  type ChangeKind,
  type Revision,
  type RowChange,
} from '../../merge/revision/compare';
import type { SameRows } from '../../merge/revision/pairing';
import {
  DEFAULT_TICKS,
  isTicked,
  type Ticks,
  withKinds,
  withTick,
} from '../../merge/revision/ticks';
import { shortNameOf, type TreeNode } from '../../tree/node';
import { Button, Dialog, Notice, Segmented } from '../kit';
import { useApp } from '../use-app';
import { ChangeList, type RowAction } from './change-list';
import { WarningList } from './warning-list';
import './update-dialog.css';

/** The latest result of long work, and whether it is still that of these inputs. */
function useSliced<Result>(
  start: () => Steps<Result> | null,
  inputs: unknown[],
): [result: Result | null, isCurrent: boolean] {
  const steps = useMemo(start, inputs);
  const [done, setDone] = useState<{ steps: unknown; result: Result } | null>(null);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const show = async (result: Result): Promise<void> => {
      // Drawing it takes a task of its own.
      await pause();
      if (!stop.signal.aborted) setDone({ steps, result });
    };
    // Nor does the work start in a task that draws.
    if (steps) void pause().then(() => runSteps(steps, stop.signal, show));
    return () => stop.abort();
  }, [steps]);
  return [done?.result ?? null, done?.steps === steps];
}

interface NoticesProps {
  file: IncomingFile;
  revision: Revision;
  offers: Offers;
  onOffers: (offers: Offers) => void;
}

function Notices({ file, revision, offers, onOffers }: NoticesProps): VNode {
  const { anchor, section = anchor, isRenumbered, isStranger, byKind, laterEdits } = revision;
  const hasUnrecorded =
    offers.claimsUnmarked || byKind.kept.some(({ holds }) => holds === undefined);
  const remarks = [
    section.parent !== null && `Compared with the rows under “${shortNameOf(section)}”.`,
    isRenumbered && 'The file’s rows were renumbered, so they are matched by path and name first.',
  ].filter(Boolean);
  const offer = (key: Exclude<keyof Offers, 'sameRows'>, label: string): VNode => (
    <label class="update-claim">
      <input
        type="checkbox"
        checked={offers[key] ?? false}
        onChange={(event) => onOffers({ ...offers, [key]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  return (
    <>
      {file.updateWarnings.length > 0 && (
        <Notice tone="warning">
          About this file:
          <WarningList warnings={file.updateWarnings} />
        </Notice>
      )}
      {isStranger && (
        <Notice tone="warning">
          This file lacks most of the rows that came from a file, so it may be a different one. No
          removal is ticked for you.
        </Notice>
      )}
      {hasUnrecorded && (
        <Notice>
          The plan has rows that the file lacks, and does not record whether they came from it. They
          stay, and go on counting.
          {offer('claimsUnmarked', 'Offer them for removal')}
        </Notice>
      )}
      {laterEdits > 0 && (
        <Notice>
          {laterEditsInWords(laterEdits)}
          {offer('offersLaterEdits', 'Offer the workbook’s values for them too')}
        </Notice>
      )}
      {remarks.length > 0 && <p class="muted">{remarks.join(' ')}</p>}
    </>
  );
}

interface ChangesProps {
  revision: Revision;
  ticks: Ticks;
  onTicks: (ticks: Ticks) => void;
  sameRows: SameRows | undefined;
  onSameRows: (sameRows: SameRows) => void;
}

interface NewNameProps {
  revision: Revision;
  row: TreeNode;
  /** With the file's row, or without one to go back. */
  onDone: (inFile?: TreeNode) => void;
}

/** Asks which added row a removed one has become. */
function NewName({ revision, row, onDone }: NewNameProps): VNode {
  return (
    <>
      <div class="update-tools">
        <p>Which added row is “{shortNameOf(row)}”? It keeps its notes, sources and links.</p>
        <Button small onClick={() => onDone()}>
          Back
        </Button>
      </div>
      <ChangeList
        revision={revision}
        changes={revision.byKind.added}
        isChoice
        takesFocus
        isOn={() => false}
        onTick={({ inFile }) => onDone(inFile)}
      />
    </>
  );
}

function Changes({ revision, ticks, onTicks, sameRows, onSameRows }: ChangesProps): VNode {
  /** `null` once a choice is over, when the list takes the focus back. */
  const [renamed, setRenamed] = useState<TreeNode | null>();
  const { changes, byKind } = revision;
  const [asked, setAsked] = useState<ChangeKind | 'all'>('all');
  const kinds = CHANGE_KINDS.filter((kind) => byKind[kind].length > 0);
  const only = kinds.find((kind) => kind === asked);
  const tickAll = (ticked: boolean): void =>
    onTicks(withKinds(ticks, only ? [only] : CHANGE_KINDS, ticked));
  const options = kinds.map((value) => ({
    value,
    label: `${capitalised(value)} ${grouped(byKind[value].length)}`,
  }));

  function actionOf({ kind, row, inFile }: RowChange): RowAction | undefined {
    if (kind === 'removed' && byKind.added.length > 0)
      return { label: 'Renamed…', run: () => setRenamed(row) };
    if (!inFile || sameRows?.get(inFile.id) !== row.id) return undefined;
    const others = new Map(sameRows);
    others.delete(inFile.id);
    return { label: 'Unpair', run: () => onSameRows(others) };
  }

  if (renamed) {
    const pair = (inFile?: TreeNode): void => {
      if (inFile) {
        onSameRows(new Map(sameRows).set(inFile.id, renamed.id));
        setAsked('all');
      }
      setRenamed(null);
    };
    return <NewName revision={revision} row={renamed} onDone={pair} />;
  }
  return (
    <>
      <div class="update-tools">
        {kinds.length > 1 && (
          <Segmented<ChangeKind | 'all'>
            label="Changes to show"
            value={only ?? 'all'}
            options={[{ value: 'all', label: 'All' }, ...options]}
            onChange={setAsked}
          />
        )}
        <span>
          <Button small variant="ghost" onClick={() => tickAll(true)}>
            Tick all
          </Button>
          <Button small variant="ghost" onClick={() => tickAll(false)}>
            Untick all
          </Button>
        </span>
      </div>
      <ChangeList
        key={only}
        revision={revision}
        changes={only ? byKind[only] : changes}
        isOn={(change) => isTicked(revision, change, ticks)}
        onTick={(change, ticked) => onTicks(withTick(ticks, change, ticked))}
        actionOf={actionOf}
        takesFocus={renamed === null}
      />
    </>
  );
}

interface SummaryProps {
  file: IncomingFile;
  revision: Revision;
  effect: UpdateEffect;
  isCurrent: boolean;
}

function Summary({ file, revision, effect, isCurrent }: SummaryProps): VNode {
  const inFile = formatTotal(file.totals.of(file.tree.rootId));
  const mismatch = mismatchInWords(file, effect);
  const facts = [
    countsInWords(effect.counts) ||
      (revision.changes.length > 0 && effect.ticked === 0 && 'Nothing is ticked'),
    `${counted(revision.unchanged, 'row')} unchanged`,
    inFile && `the file’s total is ${inFile}`,
  ];
  return (
    <div class="update-summary" role="status" aria-busy={!isCurrent}>
      <strong>{totalInWords({ total: effect })}</strong>
      <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
      {mismatch && <span class="change-caution">{mismatch}</span>}
    </div>
  );
}

function Review({ file, onClose }: { file: IncomingFile; onClose: () => void }): VNode {
  const app = useApp();
  const [ticks, setTicks] = useState(DEFAULT_TICKS);
  const [offers, setOffers] = useState<Offers>({});
  const [isUpdating, setUpdating] = useState(false);
  const version = file.project.revision.value;
  const [revision, isCompared] = useSliced(
    () => (isUpdating ? null : revisionOf(file, offers)),
    [version, offers, isUpdating],
  );
  const [effect, isCurrent] = useSliced(
    () => revision && effectOfUpdate(file, revision, ticks),
    [revision, ticks],
  );

  async function update(): Promise<void> {
    setUpdating(true);
    await acceptUpdate(app, file, { ticks, ...offers }).finally(onClose);
  }

  const isReady = isCompared && isCurrent && Boolean(effect?.ticked);
  const isUpToDate = revision?.changes.length === 0;
  const footer = (
    <>
      {revision && effect && (
        <Summary file={file} revision={revision} effect={effect} isCurrent={isCurrent} />
      )}
      <Button disabled={isUpdating} onClick={onClose}>
        {isUpToDate ? 'Close' : 'Cancel'}
      </Button>
      {!isUpToDate && (
        <Button variant="primary" disabled={!isReady} onClick={update}>
          Update plan
        </Button>
      )}
    </>
  );
  const title = `Update from “${file.name}”`;
  return (
    <Dialog title={title} size="large" class="update-dialog" footer={footer} onClose={onClose}>
      {!revision && <p class="muted">Comparing with the plan…</p>}
      {revision && <Notices file={file} revision={revision} offers={offers} onOffers={setOffers} />}
      {isUpToDate && (
        <Notice tone="accent">
          {revision.laterEdits > 0
            ? 'The workbook has no changes of its own.'
            : 'The plan is up to date with this file.'}
        </Notice>
      )}
      {revision && !isUpToDate && (
        <Changes
          revision={revision}
          ticks={ticks}
          onTicks={setTicks}
          sameRows={offers.sameRows}
          onSameRows={(sameRows) => setOffers({ ...offers, sameRows })}
        />
      )}
    </Dialog>
  );
}

export function UpdateDialog({ onClose }: PanelProps): VNode | null {
  const shown = fileToUpdateFrom(useApp());
  const file = shown.value;
  useEffect(
    () => () => {
      shown.value = null;
    },
    [],
  );
  // Another file, dropped meanwhile, starts its own review.
  return file && <Review key={file} file={file} onClose={onClose} />;
}
