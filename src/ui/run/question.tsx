import { Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { lacksKey } from '../../app/runs/availability';
import { cancelRun, editPlan, replyToRun } from '../../app/runs/control';
import { awaitingReply } from '../../app/runs/store';
import { counted } from '../../common/text';
import type { Question, Run } from '../../research/run';
import { Button, useCapped } from '../kit';
import { WORKFLOW_VIEWS } from '../workflow-views';

const FIRST_ITEMS = 12;

interface QuestionProps<Kind> {
  run: Run;
  question: Extract<Question, { kind: Kind }>;
}

function PlanItems({ items }: { items: readonly string[] }): VNode {
  const [shown, more] = useCapped(items, FIRST_ITEMS);
  return (
    <div>
      <ol class="plan-items">
        {shown.map((item, index) => (
          <li key={index} dir="auto">
            {item}
          </li>
        ))}
      </ol>
      {more}
    </div>
  );
}

function Plan({ run, question }: QuestionProps<'plan'>): VNode {
  const Editor = WORKFLOW_VIEWS[run.workflow]?.PlanEditor;
  const edit = (data: unknown, searches: number): void => editPlan(run.id, data, searches);
  return (
    <>
      <p dir="auto">{question.text}</p>
      {Editor ? (
        <Editor run={run} data={question.data} onChange={edit} />
      ) : (
        <PlanItems items={question.items} />
      )}
      <div class="run-actions">
        <Button
          variant="primary"
          icon={Play}
          disabled={question.searches === 0 || lacksKey(run)}
          onClick={() => replyToRun(run.id, question.data)}
        >
          Start research
        </Button>
        <Button variant="ghost" onClick={() => cancelRun(run.id)}>
          Cancel
        </Button>
        <span class="run-actions-note">{counted(question.searches, 'search', 'searches')}</span>
      </div>
    </>
  );
}

function Choice({ run, question }: QuestionProps<'choice'>): VNode {
  return (
    <>
      <p dir="auto">{question.text}</p>
      <div class="button-row">
        {question.options.map((option) => (
          <Button key={option} small onClick={() => replyToRun(run.id, option)}>
            {option}
          </Button>
        ))}
        <Button small variant="ghost" onClick={() => cancelRun(run.id)}>
          Cancel
        </Button>
      </div>
      {awaitingReply.value?.id === run.id && <p class="fine-print">Or type your answer below.</p>}
    </>
  );
}

/** What a run needs from the user before it goes on. */
export function OpenQuestion({ run }: { run: Run }): VNode | null {
  const { question } = run;
  if (!question) return null;
  if (question.kind === 'plan') return <Plan run={run} question={question} />;
  return <Choice run={run} question={question} />;
}
