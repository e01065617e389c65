import { IndentDecrease, IndentIncrease, ListTree, Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PlanEditorProps } from '../../app/feature';
import { Button, GrowingText, IconButton, isComposing } from '../../ui/kit';
import type { DeepPlan, PlanRow } from './plan';
import { MOST_QUESTIONS, subQuestionsOf } from './plan';
import '../../ui/run/plan-editors.css';

const DEEPEST = 2;

/** No line may sit more than one level below the line above it. */
function settled(rows: readonly PlanRow[]): PlanRow[] {
  let above = -1;
  return rows.map((row) => {
    above = Math.max(0, Math.min(row.depth, above + 1, DEEPEST));
    return { ...row, depth: above };
  });
}

interface LineToolsProps {
  line: number;
  onIndent: (levels: number) => void;
  onRemove: () => void;
}

function LineTools({ line, onIndent, onRemove }: LineToolsProps): VNode {
  return (
    <span class="plan-question-tools">
      <IconButton
        small
        icon={IndentDecrease}
        label={`Outdent line ${line}`}
        onClick={() => onIndent(-1)}
      />
      <IconButton
        small
        icon={IndentIncrease}
        label={`Indent line ${line}`}
        onClick={() => onIndent(1)}
      />
      <IconButton small icon={X} label={`Remove line ${line}`} onClick={onRemove} />
    </span>
  );
}

/** Deep research's sub-questions as a small tree. A line with lines under it is only a heading. */
export function QuestionTreeEditor({ data, onChange }: PlanEditorProps): VNode {
  const plan = data as DeepPlan;
  const { rows, outline } = plan;
  const list = useRef<HTMLUListElement>(null);
  const toFocus = useRef<number | null>(null);
  const isFull = subQuestionsOf(rows).length >= MOST_QUESTIONS;

  useLayoutEffect(() => {
    if (toFocus.current !== null)
      list.current?.querySelectorAll('textarea')[toFocus.current]?.focus();
    toFocus.current = null;
  });

  function change(changed: readonly PlanRow[], focus: number | null = null): void {
    const next = settled(changed);
    toFocus.current = focus;
    onChange({ ...plan, rows: next }, Math.min(subQuestionsOf(next).length, MOST_QUESTIONS));
  }
  function addAfter(index: number): void {
    const depth = Math.max(rows[index]?.depth ?? 0, rows[index + 1]?.depth ?? 0);
    if (!isFull) change(rows.toSpliced(index + 1, 0, { text: '', depth }), index + 1);
  }
  const remove = (index: number): void => change(rows.toSpliced(index, 1), Math.max(0, index - 1));
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const removes = event.key === 'Backspace' && rows[index]?.text === '';
    if (isComposing(event) || (event.key !== 'Enter' && !removes)) return;
    event.preventDefault();
    if (removes) remove(index);
    else addAfter(index);
  }

  return (
    <div class="plan-editor">
      <ul ref={list} aria-label="Questions to research">
        {rows.map((row, index) => {
          const isHeading = (rows[index + 1]?.depth ?? 0) > row.depth;
          const edit = (changes: Partial<PlanRow>): void =>
            change(rows.with(index, { ...row, ...changes }));
          return (
            <li
              key={index}
              class="plan-question"
              data-heading={isHeading}
              style={{ '--depth': row.depth }}
            >
              <GrowingText
                rows={1}
                aria-label={`${isHeading ? 'Heading' : 'Question'} ${index + 1}`}
                placeholder="Type a question"
                value={row.text}
                onInput={(event) => edit({ text: event.currentTarget.value })}
                onKeyDown={(event) => onKeyDown(event, index)}
              />
              <LineTools
                line={index + 1}
                onIndent={(levels) => edit({ depth: row.depth + levels })}
                onRemove={() => remove(index)}
              />
            </li>
          );
        })}
      </ul>
      <div class="button-row">
        <Button
          small
          variant="ghost"
          icon={Plus}
          disabled={isFull}
          onClick={() => addAfter(rows.length - 1)}
        >
          Add a question
        </Button>
        {outline && (
          <Button small variant="ghost" icon={ListTree} onClick={() => change(outline.rows)}>
            <span class="truncate">Use the outline of “{outline.name}”</span>
          </Button>
        )}
      </div>
    </div>
  );
}
