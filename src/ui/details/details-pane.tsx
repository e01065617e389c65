import { ChevronDown, Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatShortcut } from '../../app/editing/shortcuts';
import { DESCRIPTION, NAME, NOTES } from '../../app/fields/property';
import { addPhotos } from '../../app/photos/node-photos';
import type { Project } from '../../app/project/project';
import { isScheduled } from '../../app/project/scheduled';
import { counted } from '../../common/text';
import type { NodeId } from '../../tree/node';
import { levelName, patternFor } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { FieldEditor } from '../fields/field-editor';
import { Button, MenuButton, PaneHeader } from '../kit';
import { NodePhotos } from '../photos/node-photos';
import defer * as scheduled from '../schedule/row-schedule';
import { Slot } from '../shell/slot';
import { useApp } from '../use-app';
import { Alternatives } from './alternatives';
import { Dependencies } from './dependencies';
import { Evidence } from './evidence';
import { Fields } from './fields';
import { type NodeProps, Section } from './section';
import { Sources } from './sources';
import { useFollowedSelection } from './use-followed-selection';
import './details.css';

/** The selected node, what several have in common, or with no selection the project itself. */
export function DetailsPane(): VNode {
  const app = useApp();
  const project = app.project.value;
  const tree = project.liveTree;
  const ids = useFollowedSelection(project);
  const node = ids.length > 1 ? undefined : tree.get(ids[0] ?? tree.rootId);
  const title = node
    ? levelName(projectOf(tree), pathTo(tree, node.id).length - 1)
    : `${counted(ids.length, 'node')} selected`;

  function pastePhotos({ clipboardData }: ClipboardEvent): void {
    // Word and Excel put a picture of copied text beside the text.
    if (!node || !clipboardData?.files.length || clipboardData.getData('text/plain')) return;
    void addPhotos(app, node.id, [...clipboardData.files]);
  }

  return (
    <>
      <PaneHeader
        title={title}
        onClose={() => app.layout.closeDetails()}
        closeLabel="Close details"
      />
      <div
        class="details"
        key={[project.id, node?.id, ids[0], ids.at(-1), ids.length].join()}
        onPaste={pastePhotos}
      >
        {node ? <OneNode project={project} node={node} /> : <Several project={project} ids={ids} />}
      </div>
    </>
  );
}

function OneNode({ project, node }: NodeProps): VNode {
  const app = useApp();
  const ids = [node.id];
  const isRoot = node.parent === null;
  const isBranch = node.children.length > 0;
  const editing = { project, ids };
  const { pattern } = projectOf(project.liveTree);
  const fromPhotos = app.workflows.find(({ fromPhotosIn }) => fromPhotosIn === pattern);
  const photos = (!isRoot || node.photos) && (
    <Section title="Photos">
      <NodePhotos nodeId={node.id} />
    </Section>
  );
  const photosLead = fromPhotos && !isBranch;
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
      <Slot name="details" />
      {isRoot ? (
        <AboutProject project={project} />
      ) : (
        <Workflows usualId={(fromPhotos ?? app.workflowFor('node'))?.id} />
      )}
      {photosLead && photos}
      {isBranch && <Evidence project={project} ids={ids} />}
      <Alternatives project={project} node={node} />
      <Fields project={project} ids={ids} node={node} />
      {isScheduled(project) && <scheduled.RowSchedule project={project} node={node} />}
      {!isBranch && <Evidence project={project} ids={ids} />}
      {!isRoot && <Dependencies project={project} node={node} />}
      <Sources project={project} node={node} />
      <Section title="Notes">
        <FieldEditor {...editing} property={NOTES} label="Notes" placeholder="Add notes" />
      </Section>
      {!photosLead && photos}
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
  const app = useApp();
  const { pattern, currency } = projectOf(project.liveTree);
  const change = (): void => app.layout.openDialog('project-settings');
  return (
    <div class="details-actions">
      <Button small data-tooltip="Change the pattern, currency or level names" onClick={change}>
        {patternFor(pattern).name} · {currency}
      </Button>
      <Button small onClick={() => app.commands.run('budget_settings')}>
        Budget, rates and brief
      </Button>
    </div>
  );
}

/** The usual wish has the button, and the other workflows share a menu. */
function Workflows({ usualId }: { usualId?: string }): VNode {
  const app = useApp();
  const commands = app.commands.offered.filter(
    ({ group, inMenu }) => group === 'Research' && inMenu,
  );
  const usual = commands.find(({ id }) => id === usualId);
  const others = commands
    .filter((command) => command !== usual)
    .map(({ id, title }) => ({ label: title, run: (): void => app.commands.run(id) }));
  return (
    <div class="details-actions">
      {usual && (
        <Button
          small
          icon={Sparkles}
          data-tooltip={usual.description}
          data-shortcut={usual.shortcuts?.[0] && formatShortcut(usual.shortcuts[0])}
          onClick={() => app.commands.run(usual.id)}
        >
          {usual.title}
        </Button>
      )}
      <MenuButton small variant="ghost" label="Other research" items={others}>
        Other <ChevronDown size={13} aria-hidden />
      </MenuButton>
    </div>
  );
}
