import { Circle, CircleCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { optionState, toggleAlternatives, toggleChoice } from '../../app/editing/marks';
import { counted } from '../../common/text';
import { formatTotal } from '../../estimate/total';
import { shortNameOf } from '../../tree/node';
import { Button, Switch } from '../kit';
import { useApp } from '../use-app';
import type { NodeProps } from './section';

const MOST_LISTED = 12;

/** Marks a branch as alternatives and lists its options; on an option, chooses it. */
export function Alternatives({ project, node }: NodeProps): VNode | null {
  const { commands } = useApp();
  const isOption = optionState(project.liveTree, node) !== null;
  const canHoldOptions = node.children.length > 0 && node.parent !== null;
  if (!isOption && !canHoldOptions && !node.alternatives) return null;
  const options = node.alternatives ? node.children : [];
  return (
    <section class="details-section">
      {isOption && <Option project={project} node={node} label="Choose this option" />}
      {(canHoldOptions || node.alternatives) && (
        <Switch
          label="Children are alternatives"
          hint={
            node.alternatives && 'Only the chosen one counts, in place of this node’s own estimate.'
          }
          checked={node.alternatives !== undefined}
          onChange={() => toggleAlternatives(project, node.id)}
        />
      )}
      {options.slice(0, MOST_LISTED).map((id) => {
        const option = project.tree.get(id);
        return (
          option && <Option key={id} project={project} node={option} label={shortNameOf(option)} />
        );
      })}
      {options.length > MOST_LISTED && (
        <p class="details-hint">
          Select any of the {counted(options.length - MOST_LISTED, 'other')} to choose it.
        </p>
      )}
      {(isOption || options.length > 0) && (
        <div class="details-actions">
          {commands.all
            .filter(({ forOptions }) => forOptions)
            .map(({ id, title, icon }) => (
              <Button key={id} small variant="ghost" icon={icon} onClick={() => commands.run(id)}>
                {title}
              </Button>
            ))}
        </div>
      )}
    </section>
  );
}

function Option({ project, node, label }: NodeProps & { label: string }): VNode {
  const isChosen = optionState(project.liveTree, node) === 'chosen';
  const Icon = isChosen ? CircleCheck : Circle;
  return (
    <button
      type="button"
      class="details-line"
      aria-pressed={isChosen}
      onClick={() => toggleChoice(project, node.id)}
    >
      <Icon size={14} aria-hidden />
      <bdi class="truncate">{label}</bdi>{' '}
      <span class="details-amount">{formatTotal(project.totalOf(node.id))}</span>
    </button>
  );
}
