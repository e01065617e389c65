import { CalendarDays, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { refusalAt, setValue } from '../../app/fields/field-edit';
import { riskNoteAt } from '../../app/fields/line';
import { fieldsByWeight, leftoverFields } from '../../app/fields/node-fields';
import { valueIn } from '../../app/fields/property';
import defer * as usual from '../../app/fields/usual-fields';
import type { Project } from '../../app/project/project';
import { exchangeOf } from '../../estimate/rates';
import { formatValue, isBlank, kindOf } from '../../fields/values';
import { isDrafted } from '../../tree/drafted';
import type { NodeId, TreeNode } from '../../tree/node';
import { evidenceOf } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, LIKELIHOOD, PERCENT, QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { projectOf, type TreeReader } from '../../tree/tree';
import { DraftMark } from '../fields/draft-mark';
import { FieldEditor } from '../fields/field-editor';
import { Provenance } from '../fields/provenance';
import { Button, IconButton, MenuButton } from '../kit';
import { useApp } from '../use-app';
import defer * as percentage from './percentage';
import defer * as periods from './period-choice';
import type { NodeProps } from './section';

interface DayPickerProps {
  day: string;
  onPick: (day: string) => void;
}

/** The browser's calendar, for the pointer. The keyboard types the date into the field beside it. */
export function DayPicker({ day, onPick }: DayPickerProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <span class="day-picker" aria-hidden>
      <input
        ref={input}
        type="date"
        class="visually-hidden"
        tabIndex={-1}
        value={day}
        onChange={(event) => onPick(event.currentTarget.value)}
      />
      <IconButton
        small
        icon={CalendarDays}
        label="Pick a day"
        tabIndex={-1}
        onClick={() => input.current?.showPicker()}
      />
    </span>
  );
}

/** What a field does to the plan, where its label does not say. */
const HINTS = new Map([
  [QUANTITY.key, '× unit price'],
  [DURATION.key, 'gives the plan dates'],
  [LIKELIHOOD.key, 'makes it a risk'],
]);

interface FieldsProps {
  project: Project;
  ids: readonly NodeId[];
  /** When there is only one. */
  node?: TreeNode;
}

export function Fields({ project, ids, node }: FieldsProps): VNode {
  const [added, setAdded] = useState<string>();
  const tree = project.liveTree;
  const info = projectOf(tree);
  // A field that has been shown stays, or clearing it would take it from under the caret.
  const seen = useRef(new Set<string>()).current;
  const leftovers = useRef(new Map<string, FieldDefinition>()).current;
  for (const field of node ? leftoverFields(node, info) : []) leftovers.set(field.key, field);

  const defined = fieldsByWeight(info);
  const others = [...leftovers.values()].filter(isOutside(defined));
  // Cost itself shows a percentage, and takes one.
  const all = [...defined, ...others].filter((field) => field !== PERCENT);
  const first = tree.get(ids[0] ?? '');
  const filled = useMemo(() => filledKeys(tree, ids), [project.revision.value]);
  const usualKeys = first?.parent ? usual.usualKeys(project, first) : [];
  const refused = all.filter((field) => first && refusalAt(project, first.id, field));
  for (const key of [...filled, ...usualKeys, ...refused.map(({ key }) => key)]) seen.add(key);
  if (added) seen.add(added);
  if (seen.has(UNIT_PRICE.key)) seen.add(QUANTITY.key);
  if (seen.has(QUANTITY.key)) seen.add(UNIT_PRICE.key);
  if (seen.has(QUANTITY.key) || seen.has(PERCENT.key)) seen.add(project.totals().field);

  const shown = all.filter(({ key }) => seen.has(key));
  const offered = all
    .filter(({ key }) => !seen.has(key))
    .map(({ key, label }) => ({ label, hint: HINTS.get(key), run: () => setAdded(key) }));
  return (
    <div class="details-fields">
      {shown.map((field) => (
        <FieldRow
          key={field.key}
          project={project}
          ids={ids}
          node={node}
          field={field}
          takesFocus={field.key === added}
        />
      ))}
      {offered.length > 0 && (
        <MenuButton
          small
          variant="ghost"
          icon={Plus}
          class="details-more"
          label="Fields to add"
          items={offered}
        >
          Add a field
        </MenuButton>
      )}
    </div>
  );
}

function filledKeys(tree: TreeReader, ids: readonly NodeId[]): Set<string> {
  const filled = new Set<string>();
  for (const id of ids) {
    const fields = tree.get(id)?.fields ?? {};
    for (const key in fields) if (!filled.has(key) && !isBlank(fields[key])) filled.add(key);
  }
  return filled;
}

function isOutside(fields: readonly FieldDefinition[]): (field: FieldDefinition) => boolean {
  return ({ key }) => !fields.some((field) => field.key === key);
}

interface FieldRowProps extends FieldsProps {
  field: FieldDefinition;
  takesFocus: boolean;
}

function FieldRow({ project, ids, node, field, takesFocus }: FieldRowProps): VNode {
  const id = useId();
  useLayoutEffect(() => {
    if (takesFocus) document.getElementById(id)?.focus();
  }, [takesFocus]);
  const evidence = node && evidenceOf(node, field.key);
  return (
    <div class="details-field">
      <label for={id} dir="auto">
        {field.label}
      </label>
      <div class="details-value">
        <FieldEditor id={id} project={project} ids={ids} property={field} placeholder="Empty" />
        {kindOf(field).input === 'day' && (
          <DayPicker
            day={formatValue(node && valueIn(node, field))}
            onPick={(day) => setValue(project, ids, field, day || undefined)}
          />
        )}
      </div>
      {node && field.key === project.totals().field && <UnderCost project={project} node={node} />}
      {node && <RiskNote project={project} node={node} field={field} />}
      {evidence && <Provenance evidence={evidence} />}
      {node && isDrafted(node, field.key) && <DraftMark />}
    </div>
  );
}

/** Under the cost of a row that is at risk, or without one under its Likelihood. */
function RiskNote({ project, node, field }: NodeProps & { field: FieldDefinition }): VNode | null {
  const totals = project.totals();
  const place = totals.of(node.id).length > 0 ? totals.field : LIKELIHOOD.key;
  const note = field.key === place && riskNoteAt(project, node);
  return note ? <p class="details-remedy muted">{note}</p> : null;
}

/** What a percentage is of, or the way to count a price whose period or currency does not fit. */
function UnderCost({ project, node }: NodeProps): VNode | null {
  const app = useApp();
  const line = project.liveTotals.lineOf(node);
  if (line?.kind === 'percent') return <percentage.PercentageBase project={project} node={node} />;
  if (line?.kind === 'misfit' && line.price.per) {
    return <periods.PeriodChoice project={project} node={node} line={line} />;
  }
  const currency = line?.price.currency;
  if (!currency || exchangeOf(projectOf(project.tree)).has(currency)) return null;
  return (
    <div class="details-remedy">
      <Button small onClick={() => app.commands.run('budget_settings', currency)}>
        Set a rate for {currency}
      </Button>
    </div>
  );
}
