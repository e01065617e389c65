import type { ComponentProps, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatValue, projectOf, sameValue } from '../../app/editing/tree-values';
import { FieldEdit, refusalAt, setRefusal, setValue } from '../../app/fields/field-edit';
import { editableText, type Property, valueIn } from '../../app/fields/property';
import type { Project } from '../../app/project';
import type { FieldValue, NodeId } from '../../tree/node';
import { isComposing, Select, TextArea, TextInput } from '../kit';
import './field-editor.css';

/** Comparing more than this on every draw would be felt. */
const MOST_COMPARED = 2000;

/** The key that ended the typing, or `null` when the focus left. */
type Ending = KeyboardEvent | null;

interface FieldEditorProps {
  project: Project;
  /** Give the editor a new `key` when these change. */
  ids: readonly NodeId[];
  property: Property;
  id?: string;
  label?: string;
  placeholder?: string;
  /** In a cell: it takes the focus, every type is typed, and Enter, Tab and the arrows end it. */
  cell?: { readonly firstText?: string; readonly onEnd: (ending: Ending) => void };
}

function sharedValue({ project, ids, property }: FieldEditorProps): {
  value?: FieldValue;
  mixed: boolean;
} {
  if (ids.length > MOST_COMPARED) return { mixed: true };
  const nodes = ids.flatMap((id) => project.tree.get(id) ?? []);
  const [value, ...others] = nodes.map((node) => valueIn(node, property));
  return others.every((other) => sameValue(other, value))
    ? { value, mixed: false }
    : { mixed: true };
}

/** Edits one property of one or more nodes, in the details pane and in the Table. */
export function FieldEditor(props: FieldEditorProps): VNode {
  const { project, ids, property, id, cell } = props;
  project.revision.value;
  const { value, mixed } = sharedValue(props);
  if (!cell && property.type === 'checkbox') {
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
  return <Typed {...props} value={value} mixed={mixed} />;
}

type ControlProps = FieldEditorProps & ReturnType<typeof sharedValue>;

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

const EXAMPLES: Partial<Record<Property['type'], string>> = {
  money: '1,200, €950 or $10/mo',
  duration: '6 weeks',
  date: 'YYYY-MM-DD',
  datetime: 'YYYY-MM-DD 14:30',
  checkbox: 'Yes or no',
};

function endsTyping(event: KeyboardEvent, { property, cell }: FieldEditorProps): boolean {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  const hasLines = property.type === 'textarea';
  if (!cell) return key === 'Enter' && (!hasLines || ctrlKey || metaKey);
  if (key === 'Enter') return !hasLines || !(shiftKey || altKey);
  const arrowsAreFree = !hasLines && !property.options && !shiftKey;
  return key === 'Tab' || (arrowsAreFree && (key === 'ArrowUp' || key === 'ArrowDown'));
}

type TextControl = HTMLInputElement | HTMLTextAreaElement;

function Typed(props: ControlProps): VNode {
  const { project, ids, property, value, mixed, cell } = props;
  const [first = ''] = ids;
  const ownId = useId();
  const id = props.id ?? ownId;
  const edit = useRef<FieldEdit | null>(null);
  const [typed, setTyped] = useState('');
  const [focused, setFocused] = useState(false);
  if (edit.current?.isOvertaken) edit.current = null;
  const refusal = refusalAt(project, first, property);
  const resting = refusal?.text ?? editableText(value, property, projectOf(project.tree));

  function type(text: string): void {
    edit.current ??= new FieldEdit(project, ids, property);
    edit.current.type(text);
    setTyped(text);
  }

  function finish(): boolean {
    const taken = edit.current?.finish() ?? !refusal;
    edit.current = null;
    setTyped('');
    return taken;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && (cell || refusal)) {
      edit.current?.cancel();
      setRefusal(project, first, property);
      finish();
    } else if (!endsTyping(event, props)) {
      return;
    } else if (!finish()) {
      event.preventDefault();
      return;
    }
    event.preventDefault();
    cell?.onEnd(event);
  }

  function onBlur(): void {
    setFocused(false);
    finish();
    // A window that goes to the background blurs the field too, and comes back to it.
    if (document.hasFocus()) cell?.onEnd(null);
  }

  useLayoutEffect(() => {
    if (cell) {
      const control = document.getElementById(id) as TextControl;
      if (cell.firstText !== undefined) control.value = cell.firstText;
      if (cell.firstText) type(cell.firstText);
      control.focus({ preventScroll: true });
      control.setSelectionRange(control.value.length, control.value.length);
    }
    return () => edit.current?.finish();
  }, []);

  const example = (focused && EXAMPLES[property.type]) || props.placeholder;
  const isLong = property.type === 'textarea' || (!cell && property.type === 'text');
  const control = {
    id,
    class: 'field-editor',
    value: edit.current ? typed : resting,
    placeholder: mixed ? 'Mixed' : example,
    autocomplete: 'off',
    spellcheck: focused,
    'aria-label': props.label,
    'aria-invalid': refusal !== undefined,
    'aria-describedby': refusal && `${id}-problem`,
    onInput: (event: Event) => type((event.currentTarget as TextControl).value),
    onFocus: () => setFocused(true),
    onBlur,
    onKeyDown,
  } satisfies ComponentProps<'input'>;
  return (
    <>
      {isLong ? (
        <TextArea rows={1} {...control} />
      ) : (
        <TextInput {...control} list={property.options && `${id}-options`} />
      )}
      {property.options && (
        <datalist id={`${id}-options`}>
          {property.options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
      {refusal && (
        <p id={`${id}-problem`} class="field-error field-editor-problem" role="alert">
          {refusal.problem} Escape restores the saved value.
        </p>
      )}
    </>
  );
}
