import { ShieldAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import type { PanelProps } from '../../app/layout';
import type { Project } from '../../app/project/project';
import { addRisk } from '../../app/risks/add-risk';
import { isRanked, type Ranking, ranked, registerOf } from '../../app/risks/register';
import { clip } from '../../common/text';
import { exposureNote } from '../../estimate/risk-words';
import { type NodeId, nameOf } from '../../tree/node';
import { riskAround } from '../../tree/risk';
import { AddForm, EmptyState, PaneHeader, Segmented, Select, useCapped } from '../kit';
import { useApp } from '../use-app';
import { useSteps } from '../use-steps';
import { RiskCard } from './risk-card';
import './risks.css';

const FIRST_RISKS = 20;
const LONGEST_NAME = 40;
const RANKINGS = [
  { value: 'cost', label: 'Expected cost' },
  { value: 'delay', label: 'Expected delay' },
] as const;

export function RegisterPane({ onClose }: PanelProps): VNode {
  const project = useApp().project.value;
  return (
    <>
      <PaneHeader title="Risk register" onClose={onClose} closeLabel="Close the risk register" />
      <Register key={project.id} project={project} />
    </>
  );
}

function Register({ project }: { project: Project }): VNode {
  const [by, setBy] = useState<Ranking>('cost');
  const [added, setAdded] = useState<NodeId>();
  // A card must not move or go while it is typed in.
  const [held, setHeld] = useState<readonly NodeId[]>();
  const list = useRef<HTMLUListElement>(null);
  const register = useSteps(project, () => registerOf(project), []);
  const entries = ranked(register ?? [], by);
  const places = new Map(entries.map((entry, at) => [entry.node.id, { entry, rank: at + 1 }]));
  const inOrder = added ? [...new Set([added, ...places.keys()])] : [...places.keys()];
  const ids = (held ?? inOrder).filter((id) => project.liveTree.get(id));
  const [shown, more] = useCapped(ids, FIRST_RISKS);

  function release({ relatedTarget }: FocusEvent): void {
    if (list.current?.contains(relatedTarget as Node | null) || !document.hasFocus()) return;
    setHeld(undefined);
    setAdded(undefined);
  }

  return (
    <div class="pane-body risks">
      <NewRisk project={project} onAdded={setAdded} />
      {register && ids.length === 0 && (
        <EmptyState icon={ShieldAlert} title="No risks yet">
          Add one above, or give any row a Likelihood. A risk stays out of the total and the
          schedule, and the forecast lets it happen in that share of its runs.
        </EmptyState>
      )}
      {ids.length > 0 && (
        <div class="risks-summary">
          <p class="muted">{exposureNote(project.liveTotals, project.tree.rootId)}</p>
          <Segmented<Ranking> label="Rank by" value={by} options={RANKINGS} onChange={setBy} />
        </div>
      )}
      <ul aria-label="Risks" ref={list} onFocusIn={() => setHeld(ids)} onFocusOut={release}>
        {shown.map((id) => {
          const { entry, rank } = places.get(id) ?? {};
          return (
            <RiskCard
              key={id}
              project={project}
              id={id}
              entry={entry}
              rank={entry && isRanked(entry) ? rank : undefined}
              takesFocus={id === added}
            />
          );
        })}
      </ul>
      {more}
    </div>
  );
}

function NewRisk(props: { project: Project; onAdded: (id: NodeId) => void }): VNode {
  const { project, onAdded } = props;
  const [picked, setPicked] = useState('');
  const selected = project.selection.value.length > 0 && project.tree.get(activeId(project) ?? '');
  const row =
    selected && selected.parent !== null && !riskAround(project.tree, selected.id)
      ? selected
      : undefined;
  const under = row?.id === picked ? picked : '';

  function add(name: string): null {
    onAdded(addRisk(project, name, under || undefined));
    return null;
  }

  return (
    <AddForm
      box={{ 'aria-label': 'New risk', placeholder: 'What might go wrong?' }}
      button={{ children: 'Add risk' }}
      onAdd={add}
    >
      {row && (
        <Select
          aria-label="What it threatens"
          value={under}
          options={[
            { value: '', label: 'To the whole plan' },
            { value: row.id, label: `To “${clip(nameOf(row), LONGEST_NAME)}”` },
          ]}
          onChange={setPicked}
        />
      )}
    </AddForm>
  );
}
