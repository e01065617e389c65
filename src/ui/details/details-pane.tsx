import { Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { COMMAND_REGISTRY, runCommand } from '../../app/commands';
import { formatShortcut } from '../../app/editing/shortcuts';
import { levelName, pathTo, projectOf } from '../../app/editing/tree-values';
import { patternFor } from '../../app/fields/node-fields';
import { DESCRIPTION, NAME, NOTES } from '../../app/fields/property';
import { closeDetails, dialog } from '../../app/layout';
import { project as openProject, type Project } from '../../app/project';
import { countOf } from '../../app/runs/describe';
import type { NodeId } from '../../tree/node';
import { FieldEditor } from '../fields/field-editor';
import { Button, PaneHeader } from '../kit';
import { NodePhotos } from '../photos/node-photos';
import { Alternatives } from './alternatives';
import { Dependencies } from './dependencies';
import { Evidence } from './evidence';
import { Fields } from './fields';
import { type NodeProps, Section } from './section';
import { Sources } from './sources';
import './details.css';

/** The selected node, what several have in common, or with no selection the project itself. */
export function DetailsPane(): VNode {
  const project = openProject.value;
  const { tree } = project;
  project.revision.value;
  const ids = project.selection.value;
  const node = ids.length > 1 ? undefined : tree.get(ids[0] ?? tree.rootId);
  const title = node
    ? levelName(projectOf(tree), pathTo(tree, node.id).length - 1)
    : `${countOf(ids.length, 'node')} selected`;
  return (
    <>
      <PaneHeader title={title} onClose={closeDetails} closeLabel="Close details" />
      <div class="details" key={[project.id, node?.id, ids[0], ids.at(-1), ids.length].join()}>
        {node ? <OneNode project={project} node={node} /> : <Several project={project} ids={ids} />}
      </div>
    </>
  );
}

function OneNode({ project, node }: NodeProps): VNode {
  project.revision.value;
  const ids = [node.id];
  const isRoot = node.parent === null;
  const editing = { project, ids };
  return (
    <>
      <div class="details-title">
        <FieldEditor {...editing} property={NAME} label="Title" placeholder="Untitled" />
      </div>
      <FieldEditor
        {...editing}
        property={DESCRIPTION}
        label="Description"
        placeholder="Add a description"
      />
      {isRoot ? <AboutProject project={project} /> : <Workflows />}
      <Fields project={project} ids={ids} node={node} />
      <Evidence project={project} ids={ids} />
      <Alternatives project={project} node={node} />
      {!isRoot && <Dependencies project={project} node={node} />}
      <Sources project={project} node={node} />
      <Section title="Notes">
        <FieldEditor {...editing} property={NOTES} label="Notes" placeholder="Add notes" />
      </Section>
      {(!isRoot || node.photos) && (
        <Section title="Photos">
          <NodePhotos nodeId={node.id} />
        </Section>
      )}
      {project.selection.value.length === 0 && (
        <p class="details-hint">Select a node to see its fields and sources.</p>
      )}
    </>
  );
}

function Several({ project, ids }: { project: Project; ids: readonly NodeId[] }): VNode {
  return (
    <>
      <p class="details-hint">A value that you set here goes to all of them.</p>
      <Fields project={project} ids={ids} />
      <Evidence project={project} ids={ids} />
    </>
  );
}

function AboutProject({ project }: { project: Project }): VNode {
  project.revision.value;
  const { pattern, currency } = projectOf(project.tree);
  const change = (): void => {
    dialog.value = { name: 'project-settings' };
  };
  return (
    <div class="details-actions">
      <Button small data-tooltip="Change the pattern, currency or level names" onClick={change}>
        {patternFor(pattern).name} · {currency}
      </Button>
    </div>
  );
}

function Workflows(): VNode {
  const commands = COMMAND_REGISTRY.filter(({ group, inMenu }) => group === 'Research' && inMenu);
  const [enrich] = commands.filter(({ id }) => id === 'enrich_node');
  const ordered = enrich ? [enrich, ...commands.filter((other) => other !== enrich)] : commands;
  return (
    <div class="details-actions">
      {ordered.map(({ id, title, description, shortcuts }, index) => (
        <Button
          key={id}
          small
          variant={index === 0 ? 'secondary' : 'ghost'}
          icon={index === 0 ? Sparkles : undefined}
          data-tooltip={description}
          data-shortcut={shortcuts?.[0] && formatShortcut(shortcuts[0])}
          onClick={() => runCommand(id)}
        >
          {title}
        </Button>
      ))}
    </div>
  );
}
