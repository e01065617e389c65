import { Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { lacksKey } from '../../app/runs/availability';
import { partsOf } from '../../app/runs/fallbacks';
import { counted } from '../../common/text';
import type { Question, Run } from '../../research/run';
import { Button, useCapped } from '../kit';
import { useApp } from '../use-app';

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
  const app = useApp();
  const Editor = partsOf(app, run).PlanEditor;
  // The edits are kept in the open plan itself, so that they outlast the page.
  const edit = (data: unknown, searches: number): void =>
    app.runs
      .get(run.id)
      ?.update((now) =>
        now.question?.kind === 'plan'
          ? { ...now, question: { ...now.question, data, searches } }
          : now,
      );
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
          disabled={question.searches === 0 || lacksKey(app, run)}
          onClick={() => app.runs.get(run.id)?.reply(question.data)}
        >
          Start research
        </Button>
        <Button variant="ghost" onClick={() => app.runs.get(run.id)?.cancel()}>
          Cancel
        </Button>
        <span class="run-actions-note">{counted(question.searches, 'search', 'searches')}</span>
      </div>
    </>
  );
}

function Choice({ run, question }: QuestionProps<'choice'>): VNode {
  const app = useApp();
  return (
    <>
      <p dir="auto">{question.text}</p>
      <div class="button-row">
        {question.options.map((option) => (
          <Button key={option} small onClick={() => app.runs.get(run.id)?.reply(option)}>
            {option}
          </Button>
        ))}
        <Button small variant="ghost" onClick={() => app.runs.get(run.id)?.cancel()}>
          Cancel
        </Button>
      </div>
      {app.runs.awaitingReply.value?.id === run.id && (
        <p class="fine-print">Or type your answer below.</p>
      )}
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
