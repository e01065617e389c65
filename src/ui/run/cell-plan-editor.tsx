import type { VNode } from 'preact';
import type { PlanEditorProps, RunParts } from '../../app/feature';
import { OFFERED_TYPES } from '../../fields/values';
import { type CellPlan, ROW_SLOT } from '../../research/cells/cell';
import { Button, Field, Select, TextInput, useCapped } from '../kit';
import { FoundValues } from './found-values';
import './plan-editors.css';

const FIRST_ROWS = 12;
const LONGEST_QUESTION = 400;

/** The rows of a column or a refresh, each of which costs one search. */
function CellPlanEditor({ data, onChange }: PlanEditorProps): VNode {
  const plan = data as CellPlan;
  const [shown, more] = useCapped(plan.rows, FIRST_ROWS);
  const allTicked = plan.rows.every((row) => row.ticked);
  const change = (next: CellPlan): void =>
    onChange(next, next.question?.trim() === '' ? 0 : next.rows.filter((row) => row.ticked).length);
  const tick = (ticked: boolean, id?: string): void => {
    const rows = plan.rows.map((row) =>
      id === undefined || row.id === id ? { ...row, ticked } : row,
    );
    change({ ...plan, rows });
  };
  return (
    <div class="plan-editor">
      {plan.question !== undefined && (
        <Field label="Question for each row" hint={`${ROW_SLOT} stands for the row’s name.`}>
          <TextInput
            maxLength={LONGEST_QUESTION}
            value={plan.question}
            onInput={(event) => change({ ...plan, question: event.currentTarget.value })}
          />
        </Field>
      )}
      {plan.newColumnType && (
        <Field label="This adds a column. Type of answer">
          <Select
            value={plan.newColumnType}
            options={OFFERED_TYPES}
            onChange={(newColumnType) => change({ ...plan, newColumnType })}
          />
        </Field>
      )}
      <ul aria-label="Rows to research">
        {shown.map(({ id, label, remark, ticked }) => (
          <li key={id}>
            <label class="plan-cell">
              <input
                type="checkbox"
                checked={ticked}
                onChange={(event) => tick(event.currentTarget.checked, id)}
              />
              <span dir="auto">{label}</span>
              <span class="plan-remark">{remark}</span>
            </label>
          </li>
        ))}
      </ul>
      <div class="button-row">
        {more}
        {plan.rows.length > 1 && (
          <Button small variant="ghost" onClick={() => tick(!allTicked)}>
            {allTicked ? 'Untick all' : 'Tick all'}
          </Button>
        )}
      </div>
    </div>
  );
}

/** For workflows that look up one value for each of many cells. */
export const CELL_PARTS: RunParts = { PlanEditor: CellPlanEditor, CardGist: FoundValues };
