import { Check, Columns3 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { toggleChoice } from '../../app/editing/marks';
import type { PanelProps } from '../../app/layout';
import type { Project } from '../../app/project/project';
import { runSteps } from '../../common/steps';
import { counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { workingOf } from '../../estimate/working';
import { type NodeId, nameOf, type TreeNode } from '../../tree/node';
import { nodeAt } from '../../tree/tree';
import { Provenance } from '../../ui/fields/provenance';
import { Badge, Button, Dialog, EmptyState, useCapped } from '../../ui/kit';
import { Citation } from '../../ui/report/citation';
import { Doubt } from '../../ui/report/report-body';
import { useApp } from '../../ui/use-app';
import { type ComparedValue, comparedFields, effectsOfChoosing } from './comparison';
import './compare.css';

const FIRST_OPTIONS = 12;
const MOST_SOURCES = 6;
const ORIGINS = { typed: 'Typed in', group: 'From the group' };

interface OptionProps {
  project: Project;
  option: TreeNode;
}

function Amount({ project, option }: OptionProps): VNode {
  const totals = project.liveTotals;
  const working = workingOf(totals, option);
  const leftOutBeneath = totals.leftOut(option.id) - totals.ownOf(option).leftOut;
  const total = formatTotal(totals.of(option.id));
  return (
    <>
      <p class={total ? 'compare-amount' : 'muted'}>{total || 'No price'}</p>
      {working?.warns && <Doubt>{working.text}</Doubt>}
      {working && !working.warns && <p class="compare-note">{working.text}</p>}
      {option.children.length > 0 && (
        <p class="compare-note">With {counted(option.children.length, 'row')} beneath it</p>
      )}
      {leftOutBeneath > 0 && <Doubt>Not counted: {counted(leftOutBeneath, 'row')}.</Doubt>}
    </>
  );
}

function Value({ value }: { value: ComparedValue | undefined }): VNode {
  if (!value) return <span class="muted">Not given</span>;
  const { text, origin } = value;
  return (
    <>
      <p dir="auto">{text}</p>
      {typeof origin === 'string' ? (
        <p class="compare-note">{ORIGINS[origin]}</p>
      ) : (
        <Provenance evidence={origin} />
      )}
    </>
  );
}

function Choice(props: OptionProps & { isChosen: boolean; effect?: string }): VNode {
  const { project, option, isChosen, effect } = props;
  const effectId = useId();
  const label = isChosen ? 'Clear the choice' : 'Choose';
  return (
    <>
      <Button
        small
        aria-label={`${label}: ${nameOf(option)}`}
        aria-describedby={effectId}
        onClick={() => toggleChoice(project, option.id)}
      >
        {label}
      </Button>
      <p id={effectId} class="compare-note compare-effect">
        {effect}
      </p>
    </>
  );
}

/** Empty until they are worked out for the plan as it is now. */
function useEffectsOfChoosing(
  { tree, revision }: Project,
  group: NodeId,
  options: readonly NodeId[],
): ReadonlyMap<NodeId, string> {
  const [effects, setEffects] = useState<ReadonlyMap<NodeId, string>>(new Map());
  useLayoutEffect(() => {
    const stop = new AbortController();
    // The work takes several tasks, and must not meet a node that has gone.
    const unsubscribe = tree.subscribe(() => stop.abort());
    setEffects(new Map());
    void runSteps(effectsOfChoosing(tree, group, options), stop.signal, setEffects);
    return () => {
      unsubscribe();
      stop.abort();
    };
  }, [tree, revision.value, group, options.length]);
  return effects;
}

function Comparison({ project, group }: { project: Project; group: TreeNode }): VNode {
  const [ids, more] = useCapped(group.children, FIRST_OPTIONS);
  const effects = useEffectsOfChoosing(project, group.id, ids);
  const options = ids.map((id) => nodeAt(project.tree, id));
  const isChosen = ({ id }: TreeNode): boolean => id === group.alternatives?.chosen;
  const row = (
    key: string,
    label: string,
    cell: (option: TreeNode, at: number) => ComponentChildren,
  ): VNode => (
    <tr key={key}>
      <th scope="row">
        <bdi>{label}</bdi>
      </th>
      {options.map((option, at) => (
        <td key={option.id} data-chosen={isChosen(option) || undefined}>
          {cell(option, at)}
        </td>
      ))}
    </tr>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="compare" aria-label="Options side by side" tabIndex={0}>
        <table style={{ '--options': options.length }}>
          <thead>
            <tr>
              <td />
              {options.map((option) => (
                <th key={option.id} scope="col" data-chosen={isChosen(option) || undefined}>
                  <bdi>{nameOf(option)}</bdi>{' '}
                  {isChosen(option) && (
                    <Badge tone="accent" icon={Check}>
                      Chosen
                    </Badge>
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {row('amount', 'Amount', (option) => (
              <Amount project={project} option={option} />
            ))}
            {row('choice', 'Choice', (option) => (
              <Choice
                project={project}
                option={option}
                isChosen={isChosen(option)}
                effect={effects.get(option.id)}
              />
            ))}
            {comparedFields(project.tree, options).map(({ field, values }) =>
              row(`field:${field.key}`, field.label, (_, at) => <Value value={values[at]} />),
            )}
            {options.some(({ description }) => description) &&
              row('description', 'Description', ({ description }) => (
                <p dir="auto">{description}</p>
              ))}
            {options.some(({ sources }) => sources.length > 0) &&
              row('sources', 'Sources', ({ sources }) => (
                <>
                  {sources.slice(0, MOST_SOURCES).map((source) => (
                    <Citation key={source.url} source={source} />
                  ))}
                  {sources.length > MOST_SOURCES && ` and ${sources.length - MOST_SOURCES} more`}
                </>
              ))}
          </tbody>
        </table>
      </section>
      {more}
    </>
  );
}

export function CompareDialog({ id = '', onClose }: PanelProps): VNode {
  const project = useApp().project.value;
  const node = project.liveTree.get(id);
  const title = node ? `Compare options: ${nameOf(node)}` : 'Compare options';
  return (
    <Dialog title={title} size="large" class="compare-dialog" onClose={onClose}>
      {node?.alternatives && node.children.length > 0 ? (
        <Comparison project={project} group={node} />
      ) : (
        <EmptyState icon={Columns3} title="No options to compare">
          Add rows under a group of alternatives, or research suppliers for it.
        </EmptyState>
      )}
    </Dialog>
  );
}
