import { ChevronRight, ChevronsDownUp, Command, ListFilter, PanelRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import { zoomTo } from '../../app/editing/folding';
import { isScheduled } from '../../app/project/scheduled';
import { counted, grouped } from '../../common/text';
import { shortNameOf } from '../../tree/node';
import { pathTo } from '../../tree/walk';
import { Headline } from '../budget/headline';
import { Button, IconButton, MenuButton, type MenuEntry } from '../kit';
import defer * as finish from '../schedule/finish-line';
import { useApp } from '../use-app';
import './plan-bar.css';

const MOST_CRUMBS = 4;

const foldItems = (app: App): MenuEntry[] => [
  { label: 'Fold all', shortcut: 'Mod+Alt+ArrowUp', run: () => app.commands.run('fold_all') },
  ...['2', '3', '4'].map((level) => ({
    label: `Show ${level} levels`,
    run: (): void => app.commands.run('fold_to_level', level),
  })),
  { label: 'Unfold all', shortcut: 'Mod+Alt+ArrowDown', run: () => app.commands.run('unfold_all') },
];

/** Over every view: where the zoom is, what filters the nodes, the total, and the folding. */
export function PlanBar(): VNode {
  const app = useApp();
  return (
    <div class="plan-bar-room">
      <div class="pane-header plan-bar">
        <div class="plan-bar-place">
          {app.project.value.zoom.value === app.project.value.tree.rootId ? (
            <NodeCount />
          ) : (
            <Breadcrumbs />
          )}
          <FilterChip />
        </div>
        <Headline />
        <Finish />
        <MenuButton
          class="plan-bar-folding"
          label="Folding"
          icon={ChevronsDownUp}
          items={foldItems(app)}
          align="end"
        />
        <IconButton
          icon={Command}
          label="Command palette"
          shortcut="Mod+K"
          onClick={() => app.commands.run('palette')}
        />
        <IconButton
          icon={PanelRight}
          class="plan-bar-details"
          label={app.layout.detailsOpen.value ? 'Hide details' : 'Show details'}
          shortcut="Mod+I"
          onClick={() => app.commands.run('toggle_details')}
        />
      </div>
    </div>
  );
}

function Finish(): VNode | null {
  const project = useApp().project.value;
  return isScheduled(project) ? <finish.FinishLine project={project} /> : null;
}

function NodeCount(): VNode {
  const app = useApp();
  const { liveTree: tree, selection } = app.project.value;
  const selected = selection.value.length;
  return (
    <span class="muted truncate">
      {counted(tree.size, 'node')}
      {selected > 1 && ` · ${grouped(selected)} selected`}
    </span>
  );
}

function Breadcrumbs(): VNode {
  const app = useApp();
  const open = app.project.value;
  const path = pathTo(open.liveTree, open.zoom.value);
  const skipped = path.length > MOST_CRUMBS ? path.splice(1, path.length - MOST_CRUMBS + 1) : [];
  const skippedItems = skipped.map((node) => ({
    label: shortNameOf(node),
    run: (): void => zoomTo(open, node.id),
  }));
  return (
    <nav class="breadcrumbs" aria-label="Breadcrumbs">
      {path.map((node, index) => (
        <span key={node.id}>
          {index === 1 && skipped.length > 0 && (
            <MenuButton small variant="ghost" label="Levels between" items={skippedItems}>
              …
            </MenuButton>
          )}
          <Button
            small
            variant="ghost"
            aria-current={index === path.length - 1 ? 'location' : undefined}
            onClick={() => zoomTo(open, node.id)}
          >
            <bdi class="truncate">{shortNameOf(node)}</bdi>
          </Button>
          {index < path.length - 1 && <ChevronRight size={12} aria-hidden />}
        </span>
      ))}
    </nav>
  );
}

function FilterChip(): VNode | null {
  const app = useApp();
  const filter = app.project.value.filter.value;
  if (!filter) return null;
  return (
    <span class="filter-chip">
      <ListFilter size={13} aria-hidden />
      <bdi class="truncate">{filter.label}</bdi>
      <IconButton
        small
        icon={X}
        label="Clear filter"
        onClick={() => app.commands.run('clear_filter')}
      />
    </span>
  );
}
