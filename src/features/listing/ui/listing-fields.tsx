import { Check, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FIELD_KINDS, formatValue } from '../../../fields/values';
import type { Run } from '../../../research/run';
import { Quotation } from '../../../ui/fields/quotation';
import { DataTable, IconButton, isComposing, Select, TextArea, TextInput } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { DraftField, ListingDraft } from '../draft';
import { definitionOf } from '../fields';
import { percentDown } from '../scores';
import { canRevise, setField, typeField } from './revise';

interface FieldProps {
  run: Run;
  draft: ListingDraft;
  field: DraftField;
}

type EditorProps = FieldProps & { onEnd: (byKey: boolean) => void };

function Editor({ run, draft, field, onEnd }: EditorProps): VNode {
  const app = useApp();
  const { type, options } = definitionOf(field.key);
  const shown = formatValue(field.value);
  const [text, setText] = useState(shown);
  const [problem, setProblem] = useState<string | null>(null);
  const holder = useRef<HTMLDivElement>(null);
  const hasEnded = useRef(false);

  useLayoutEffect(() => {
    const control = holder.current?.querySelector<HTMLElement>('.input');
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }, []);

  function end(typed: string, byKey: boolean): void {
    if (hasEnded.current) return;
    const refusal = typed === shown ? null : typeField(app, run.id, draft, field.key, typed);
    setProblem(refusal);
    hasEnded.current = refusal === null;
    if (hasEnded.current) onEnd(byKey);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isEnter = event.key === 'Enter' && !event.shiftKey;
    if (isComposing(event) || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    end(isEnter ? text : shown, true);
  }

  const control = {
    'aria-label': field.label,
    value: text,
    onKeyDown,
    onBlur: () => end(text, false),
  };
  const onInput = (event: Event): void => setText((event.target as HTMLInputElement).value);
  const Typed = FIELD_KINDS[type].input === 'lines' ? TextArea : TextInput;
  return (
    <div ref={holder}>
      {options ? (
        <Select
          {...control}
          options={[{ value: '', label: 'None' }, ...options]}
          onChange={setText}
        />
      ) : (
        <Typed {...control} aria-invalid={problem !== null} onInput={onInput} />
      )}
      {problem && (
        <p class="field-error" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

function Origin({ run, draft, field }: FieldProps): VNode {
  const app = useApp();
  const { origin, isEdited, isFlagged, label, key, value } = field;
  return (
    <div class="listing-origin">
      <span class="muted">{origin}</span>
      {(isEdited || (isFlagged && value !== '')) && (
        <IconButton
          small
          class="unprinted"
          icon={isEdited ? Undo2 : Check}
          label={isEdited ? `Undo your edit of ${label}` : `Confirm ${label}`}
          tooltip={isEdited ? 'Back to what research found' : 'This is right'}
          disabled={!canRevise(run)}
          onClick={() => setField(app, run.id, draft, key, isEdited ? undefined : value)}
        />
      )}
    </div>
  );
}

/** The sentence that a value was read in, and any doubt about it, under the value. */
function Grounds({ field }: Pick<FieldProps, 'field'>): VNode | null {
  const { citation, doubt, isFlagged } = field;
  if (!citation && !doubt) return null;
  return (
    <tr class="listing-grounds" data-flagged={isFlagged}>
      <td />
      <td colSpan={3}>
        {citation && <Quotation quotation={citation} />}
        {doubt && <p class="listing-doubt">{doubt}</p>}
      </td>
    </tr>
  );
}

function FieldRow(props: FieldProps): VNode {
  const { label, value, confidence, why, isFlagged } = props.field;
  const [mode, setMode] = useState<'shown' | 'editing' | 'refocusing'>('shown');
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (mode === 'refocusing') button.current?.focus();
  }, [mode]);
  const text = formatValue(value);
  const blank = isFlagged ? 'Needed' : '–';
  return (
    <>
      <tr data-flagged={isFlagged}>
        <th scope="row">{label}</th>
        <td>
          {mode === 'editing' ? (
            <Editor {...props} onEnd={(byKey) => setMode(byKey ? 'refocusing' : 'shown')} />
          ) : (
            <button
              ref={button}
              type="button"
              class="listing-value"
              dir="auto"
              aria-label={`Edit ${label}: ${text || blank}`}
              aria-description={why}
              data-tooltip={isFlagged ? why : undefined}
              disabled={!canRevise(props.run)}
              onClick={() => setMode('editing')}
            >
              {text || <span class="muted">{blank}</span>}
            </button>
          )}
        </td>
        <td data-tooltip={why}>{(text || isFlagged) && percentDown(text ? confidence : 0)}</td>
        <td>
          <Origin {...props} />
        </td>
      </tr>
      <Grounds field={props.field} />
    </>
  );
}

export function ListingFields({ run, draft }: Omit<FieldProps, 'field'>): VNode {
  return (
    <DataTable class="listing-fields" headings={['Field', 'Value', 'Confidence', 'Source']}>
      <tbody>
        {draft.fields.map((field) => (
          <FieldRow key={field.key} run={run} draft={draft} field={field} />
        ))}
      </tbody>
    </DataTable>
  );
}
