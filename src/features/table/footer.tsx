import { Columns3, Plus, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import { refusalAt } from '../../app/fields/field-edit';
import { lineNoteAt } from '../../app/fields/line';
import { DEPENDS_ON, NAME, type Property } from '../../app/fields/property';
import { choose } from '../../app/review/offer';
import { dateWarning } from '../../tree/date-order';
import { evidenceOf } from '../../tree/node';
import { BaselineMenu } from '../../ui/baselines/baseline-menu';
import { Provenance } from '../../ui/fields/provenance';
import { Quotation } from '../../ui/fields/quotation';
import { Button, IconButton, Popover, useOpener } from '../../ui/kit';
import { PriceWorking } from '../../ui/review/price-working';
import { useApp } from '../../ui/use-app';
import { stateAt } from './cell-runs';
import { WBS } from './cell-value';
import { isHidden, setHidden } from './columns';
import { COMPUTED_HINT, dateNoteAt, isDateColumn } from './date-columns';
import { cellTyping, type Grid } from './grid';
import {
  acceptValue,
  describeEffect,
  type ProposedValue,
  previewOfOne,
  proposedAt,
  rejectValue,
} from './proposed';
import { isSortStale, sortAgain } from './sort';
import { SelectionSum } from './sums';
import { TotalByButton } from './totals-by';
import { isVarianceColumn, VARIANCE_HINT, varianceNote } from './variance-columns';

const NAME_HINT = 'F2 renames, Enter adds a row, Alt+Shift+→ indents.';
const LINKS_HINT = 'Type WBS numbers or names, with any type and lag: 3, 2.5SS+3d.';
const FIELD_HINT = 'Type to replace, Enter to edit, Tab for the next cell.';

/** What stands behind the cursor's cell, and the controls for the columns. */
export function Footer({ grid, properties }: { grid: Grid; properties: Property[] }): VNode {
  const app = useApp();
  const { anchor, trigger, close } = useOpener();
  const { project } = grid;
  return (
    <div class="table-footer">
      <AboutCell grid={grid} />
      <SelectionSum grid={grid} />
      {isSortStale(project).value && (
        <Button
          small
          icon={RefreshCw}
          data-tooltip="Rows keep their places while you edit"
          onClick={() => sortAgain(project)}
        >
          Sort again
        </Button>
      )}
      <BaselineMenu project={project} />
      <TotalByButton project={project} properties={properties} />
      <IconButton
        icon={Plus}
        label="Add a column"
        onClick={() => app.layout.openDialog('column')}
      />
      <IconButton icon={Columns3} label="Show or hide columns" {...trigger} />
      {anchor && (
        <Popover anchor={anchor} align="end" label="Columns" class="column-list" onClose={close}>
          {properties.map(({ key, label }) => (
            <label key={key}>
              <input
                type="checkbox"
                checked={!isHidden(app, project, key)}
                onChange={(event) => setHidden(app, project, key, !event.currentTarget.checked)}
              />
              <bdi class="truncate">{label}</bdi>
            </label>
          ))}
        </Popover>
      )}
    </div>
  );
}

function AboutCell({ grid: { project, active } }: { grid: Grid }): VNode {
  const app = useApp();
  const { property } = active;
  const node = project.tree.get(activeId(project) ?? '');
  if (!node) return <p class="table-hint">Click a cell to edit it, or a heading to sort.</p>;
  if (isVarianceColumn(property)) {
    return <p class="table-working">{varianceNote(project, node.id, property) ?? VARIANCE_HINT}</p>;
  }
  const refusal = refusalAt(project, node.id, property);
  if (refusal && !cellTyping(project).value)
    return <p class="field-error">{refusal.problem} The saved value is unchanged.</p>;
  const proposed = proposedAt(app, node, property.key);
  if (proposed) return <AboutProposed proposed={proposed} />;
  const warning = dateWarning(node, property.key);
  if (warning) return <p class="table-warning">{warning}</p>;
  const working = lineNoteAt(project, node, property);
  if (working?.warns) return <p class="table-warning">{working.text}</p>;
  const evidence = evidenceOf(node, property.key);
  if (evidence) return <Provenance evidence={evidence} />;
  if (working) return <p class="table-working">{working.text}</p>;
  const note = dateNoteAt(project, node, property);
  if (note) return <p class={note.warns ? 'table-warning' : 'table-working'}>{note.text}</p>;
  if (isDateColumn(property)) return <p class="table-hint">{COMPUTED_HINT}</p>;
  if (property === DEPENDS_ON) return <p class="table-hint">{LINKS_HINT}</p>;
  if (property === WBS) return <p class="table-hint">Numbers follow the plan’s own order.</p>;
  if (stateAt(app, node.id, property.key) === 'failed') {
    return <p class="field-error">The search failed. Retry it from its card in the chat.</p>;
  }
  return <p class="table-hint">{property === NAME ? NAME_HINT : FIELD_HINT}</p>;
}

function AboutProposed({ proposed }: { proposed: ProposedValue }): VNode {
  const app = useApp();
  const { doubt, editedMeanwhile } = proposed.change;
  const effect = useMemo(() => describeEffect(app, previewOfOne(proposed)), [proposed]);
  const warning = editedMeanwhile
    ? 'You edited this while the research ran.'
    : (doubt ?? proposed.row.suggestion.doubt);
  return (
    <>
      <Quotation quotation={proposed.change}>
        {effect}
        {warning && <span class="table-warning">{warning}</span>}
      </Quotation>
      {proposed.change.pricing?.choice && (
        <PriceWorking
          change={proposed.change}
          onPick={(ticks) => choose(app, proposed.offer, { ticks })}
        />
      )}
      <Button small data-tooltip="Space on the cell" onClick={() => acceptValue(app, proposed)}>
        Accept
      </Button>
      <Button
        small
        variant="ghost"
        data-tooltip="Delete on the cell"
        onClick={() => rejectValue(app, proposed)}
      >
        Reject
      </Button>
    </>
  );
}
