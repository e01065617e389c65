import {
  ArrowDown,
  ArrowUp,
  ChevronDown,
  EyeOff,
  ListFilter,
  ListOrdered,
  ListRestart,
  Pencil,
  Plus,
  RefreshCw,
  Sigma,
  Sparkles,
  Timer,
  Trash2,
  X,
} from 'lucide-preact';
import type { RefObject, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { App } from '../../app/app';
import { NAME, type Property } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { clip } from '../../common/text';
import { shortNameOf } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { MenuButton, type MenuEntry } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { researchColumn, researchScope } from './cell-runs';
import { WBS } from './cell-value';
import { type Column, isHidden, setHidden, setWidth } from './columns';
import { isFieldless } from './date-columns';
import { canGroupBy } from './filter-rules';
import { filterEditing, filterOn, setFilter } from './filters';
import { type Grid, goToColumn, stepColumn } from './grid';
import { isOwnColumn, removeColumn } from './own-columns';
import { isSortStale, type Sort, sort, sortAgain } from './sort';
import { totalledBy } from './totals-by';

const LONGEST_SCOPE = 22;

function scopeHint(project: Project): string {
  const [id = '', ...others] = researchScope(project);
  const node = project.tree.get(id);
  if (!node || others.length > 0) return 'Selected rows';
  const name = node.parent === null ? 'All rows' : shortNameOf(node);
  return clip(name, LONGEST_SCOPE);
}

function remove(app: App, project: Project, { key, label }: Column['property']): void {
  removeColumn(project, key);
  app.toasts.show(`Removed “${label}” and its values. Undo brings them back.`);
}

function summaryEntries(
  project: Project,
  property: Property,
  heading: RefObject<HTMLElement | null>,
): (MenuEntry | false)[] {
  const filter = (): void => {
    filterEditing(project).value = heading.current && { property, anchor: heading.current };
  };
  const total = (): void => {
    totalledBy(project).value = property.key;
  };
  return [
    'separator',
    { label: 'Filter…', icon: ListFilter, run: filter },
    filterOn(project, property.key) !== undefined && {
      label: 'Remove filter',
      icon: X,
      run: () => void setFilter(project, property),
    },
    canGroupBy(property, projectOf(project.tree)) && {
      label: 'Total by this column',
      icon: Sigma,
      run: total,
    },
  ];
}

function menuFor(
  app: App,
  project: Project,
  { property, isProposed }: Column,
  heading: RefObject<HTMLElement | null>,
): MenuEntry[] {
  const { key } = property;
  const sortBy = (direction?: Sort['direction']) => (): void => {
    sort(project).value = direction ? { property, direction } : null;
  };
  const hide = {
    label: 'Hide column',
    icon: EyeOff,
    run: (): void => setHidden(app, project, key, true),
  };
  if (property === WBS) return [hide];
  const isField = !property.part && !isProposed && !isFieldless(property);
  const canResearch = isField && app.workflowFor('column') !== undefined;
  const isOwn = isOwnColumn(project, key);
  const entries: (MenuEntry | false)[] = [
    canResearch && {
      label: 'Research this column',
      icon: Sparkles,
      hint: scopeHint(project),
      run: () => researchColumn(app, project, key),
    },
    canResearch && 'separator',
    { label: 'Sort ascending', icon: ArrowUp, run: sortBy('ascending') },
    { label: 'Sort descending', icon: ArrowDown, run: sortBy('descending') },
    sort(project).value !== null && {
      label: 'Use the plan’s order',
      icon: ListRestart,
      run: sortBy(),
    },
    ...(isProposed ? [] : summaryEntries(project, property, heading)),
    'separator',
    { label: 'Add a column', icon: Plus, run: () => app.layout.openDialog('column') },
    isOwn && {
      label: 'Rename column',
      icon: Pencil,
      run: () => app.layout.openDialog('column', key),
    },
    property !== NAME && !isProposed && hide,
    property === NAME &&
      isHidden(app, project, WBS.key) && {
        label: 'Show WBS numbers',
        icon: ListOrdered,
        run: () => setHidden(app, project, WBS.key, false),
      },
    property === NAME &&
      isHidden(app, project, DURATION.key) && {
        label: 'Show Duration and Depends on',
        icon: Timer,
        run: () => setHidden(app, project, DURATION.key, false),
      },
    isOwn && {
      label: 'Remove column',
      icon: Trash2,
      danger: true,
      run: () => remove(app, project, property),
    },
  ];
  return entries.filter((entry) => entry !== false);
}

function startResizing(
  app: App,
  project: Project,
  { property, width }: Column,
  down: PointerEvent,
): void {
  const handle = down.currentTarget as HTMLElement;
  const dragging = new AbortController();
  const { signal } = dragging;
  const resize = (event: PointerEvent): void =>
    setWidth(app, project, property.key, width + event.clientX - down.clientX);
  handle.setPointerCapture(down.pointerId);
  handle.addEventListener('pointermove', resize, { signal });
  handle.addEventListener('lostpointercapture', () => dragging.abort(), { signal });
}

/** The arrows move along the headers, and down into the rows. */
function pressKey(grid: Grid, event: KeyboardEvent): void {
  if (event.key === 'ArrowLeft') stepColumn(grid, -1);
  else if (event.key === 'ArrowRight') stepColumn(grid, 1);
  else if (event.key === 'ArrowDown') {
    const table = (event.currentTarget as HTMLElement).parentElement;
    table?.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus();
  } else return;
  event.preventDefault();
}

export function Header({ grid, shown }: { grid: Grid; shown: readonly Column[] }): VNode {
  return (
    // biome-ignore lint/a11y: the grid is windowed, so it is no <table>, and its buttons take the focus
    <div role="row" class="table-header" aria-rowindex={1} onKeyDown={(e) => pressKey(grid, e)}>
      {shown.map((column) => (
        <HeaderCell key={column.property.key} grid={grid} column={column} />
      ))}
    </div>
  );
}

function HeaderCell({ grid, column }: { grid: Grid; column: Column }): VNode {
  const app = useApp();
  const { property, left, width } = column;
  const { project } = grid;
  const heading = useRef<HTMLDivElement>(null);
  const sorted = sort(project).value;
  const direction = sorted?.property.key === property.key ? sorted.direction : undefined;
  const isStale = direction !== undefined && isSortStale(project).value;
  const Arrow = direction === 'ascending' ? ArrowUp : ArrowDown;
  const Mark = isStale ? RefreshCw : Arrow;
  const tooltip = isStale ? 'Values have changed. Click to sort again.' : property.question;
  const tabIndex = column === grid.active ? 0 : -1;

  function cycleSort(): void {
    goToColumn(project, property.key);
    const next = direction ? 'descending' : 'ascending';
    if (isStale) sortAgain(project);
    else if (direction === 'descending' || property === WBS) sort(project).value = null;
    else sort(project).value = { property, direction: next };
  }

  function showMenu(event: MouseEvent): void {
    event.preventDefault();
    (event.currentTarget as HTMLElement).querySelector<HTMLElement>('[aria-haspopup]')?.click();
  }

  return (
    // biome-ignore lint/a11y: the grid is windowed, so it is no <table>, and its buttons take the focus
    <div
      ref={heading}
      role="columnheader"
      class={property === NAME ? 'heading-cell cell-name' : 'heading-cell'}
      style={{ left: property === NAME ? 0 : `${left}px`, width: `${width}px` }}
      aria-label={property.label}
      aria-colindex={column.index + 1}
      aria-sort={direction}
      data-proposed={column.isProposed || undefined}
      onContextMenu={showMenu}
    >
      <button
        type="button"
        class="heading-sort"
        tabIndex={tabIndex}
        aria-label={`Sort by ${property.label}`}
        data-tooltip={column.isProposed ? 'It is added when you accept a value' : tooltip}
        onClick={cycleSort}
      >
        <bdi class="truncate">{property.label}</bdi>
        {filterOn(project, property.key) && (
          <ListFilter size={12} class="heading-filtered" aria-hidden />
        )}
        {direction && <Mark size={12} aria-hidden />}
      </button>
      <MenuButton
        small
        icon={ChevronDown}
        label={`${property.label} column menu`}
        tabIndex={tabIndex}
        items={menuFor(app, grid.project, column, heading)}
      />
      <span
        class="heading-resize"
        onPointerDown={(event) => startResizing(app, grid.project, column, event)}
      />
    </div>
  );
}
