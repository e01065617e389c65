import type { VNode } from 'preact';
import { setValue } from '../../app/fields/field-edit';
import { valueIn } from '../../app/fields/property';
import { formatValue, kindOf, sameValue } from '../../fields/values';
import { Select } from '../kit';
import type { ControlProps, FieldEditorProps, SharedValue } from './editor-props';
import { TypedField } from './typed-field';
import './field-editor.css';

/** Comparing more than this on every draw would be felt. */
const MOST_COMPARED = 2000;

function sharedValue({ project, ids, property }: FieldEditorProps): SharedValue {
  if (ids.length > MOST_COMPARED) return { mixed: true };
  const nodes = ids.flatMap((id) => project.liveTree.get(id) ?? []);
  const [value, ...others] = nodes.map((node) => valueIn(node, property));
  return others.every((other) => sameValue(other, value))
    ? { value, mixed: false }
    : { mixed: true };
}

/** Edits one property of one or more nodes, in the details pane and in the Table. */
export function FieldEditor(props: FieldEditorProps): VNode {
  const { project, ids, property, id, cell } = props;
  const { value, mixed } = sharedValue(props);
  if (!cell && kindOf(property).input === 'tick') {
    return (
      <input
        id={id}
        type="checkbox"
        class="field-editor-tick"
        checked={value === true}
        indeterminate={mixed}
        onChange={(event) => setValue(project, ids, property, event.currentTarget.checked)}
      />
    );
  }
  if (!cell && property.options?.length) return <Choice {...props} value={value} mixed={mixed} />;
  return <TypedField {...props} value={value} mixed={mixed} />;
}

const MIXED = '\u0000mixed';

function Choice({ project, ids, property, id, value, mixed }: ControlProps): VNode {
  const shown = mixed ? MIXED : formatValue(value);
  // A file may hold a choice that the pattern does not list.
  const options = [...new Set(['', ...(property.options ?? []), shown])].map((option) => ({
    value: option,
    label: option === MIXED ? 'Mixed' : option || 'None',
  }));
  return (
    <Select
      id={id}
      class="field-editor"
      data-blank={value === undefined}
      value={shown}
      options={options}
      onChange={(next) => next !== MIXED && setValue(project, ids, property, next || undefined)}
    />
  );
}
