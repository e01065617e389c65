import { ArrowLeft, Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { formatDuration } from '../../app/runs/describe';
import { downloadTrace } from '../../app/runs/exports';
import type { Call, Run, Step } from '../../research/run';
import { TRACE_RULE } from '../../research/trace';
import { Button, Disclosure, Notice } from '../kit';
import { StatusIcon } from '../run/status-icon';
import { useApp } from '../use-app';
import { RunPane } from './run-pane';

const PRUNING_RULE = `A project keeps the prompts and notes of its ${TRACE_RULE.newestRuns} newest runs, for ${TRACE_RULE.days} days.`;

function Excerpt({ label, text }: { label: string; text: string }): VNode | null {
  const app = useApp();
  if (!text) return null;
  return (
    <div class="trace-excerpt">
      <p class="fine-print">{label}</p>
      <pre dir="auto">{app.settings.hidingKeys(text)}</pre>
    </div>
  );
}

function CallTrace({ call }: { call: Call }): VNode {
  const { tool, provider, model, ms, problem, answer } = call;
  const facts = [tool, model || provider, formatDuration(ms), problem?.kind].filter(Boolean);
  const listed = (sources: Call['answer']['sources']): string =>
    sources.map(({ title, url }) => `${title} ${url}`).join('\n');
  const visits = answer.visits.map(({ url, retrieved }) => `${url}${retrieved ? '' : ' (failed)'}`);
  return (
    <Disclosure summary={facts.join(' · ')}>
      <Excerpt label="Problem" text={problem?.message ?? ''} />
      <Excerpt label="Instructions" text={call.instructions} />
      <Excerpt label="Prompt" text={call.prompt} />
      <Excerpt label="Queries" text={answer.queries.join('\n')} />
      <Excerpt label="Raw answer" text={answer.text} />
      <Excerpt label="Cited" text={listed(answer.sources)} />
      <Excerpt label="Found but not cited" text={listed(answer.consulted)} />
      <Excerpt label="Pages read" text={visits.join('\n')} />
    </Disclosure>
  );
}

function NoteTrace({ text, data }: Step['notes'][number]): VNode {
  const app = useApp();
  if (data === undefined) return <p class="trace-note">{app.settings.hidingKeys(text)}</p>;
  return (
    <Disclosure summary={app.settings.hidingKeys(text)}>
      <Excerpt
        label="Data"
        text={typeof data === 'string' ? data : JSON.stringify(data, null, 2)}
      />
    </Disclosure>
  );
}

function StepTrace({ step, open }: { step: Step; open: boolean }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open) element.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  const summary = (
    <>
      <StatusIcon status={step.status} label={step.status} />
      {step.title}
      {step.group && <span class="muted truncate">{step.group}</span>}
    </>
  );
  return (
    <div ref={element} class="trace-step">
      <Disclosure summary={summary} defaultOpen={open}>
        {step.message && <p class="trace-note">{step.message}</p>}
        {step.calls.map((call, index) => (
          <CallTrace key={index} call={call} />
        ))}
        {step.notes.map((note, index) => (
          <NoteTrace key={index} {...note} />
        ))}
      </Disclosure>
    </div>
  );
}

export function TracePane(props: PanelProps): VNode {
  const app = useApp();
  const actions = (run: Run): VNode => (
    <>
      <Button
        small
        variant="ghost"
        icon={ArrowLeft}
        onClick={() => app.layout.openSidePane('report', run.id)}
      >
        Report
      </Button>
      <Button small variant="ghost" icon={Download} onClick={() => downloadTrace(app, run)}>
        Export
      </Button>
    </>
  );
  return (
    <RunPane {...props} title="Trace" actions={actions}>
      {(run) => (
        <div class="report printable">
          <h3 class="report-title" dir="auto">
            {run.title}
          </h3>
          {run.tracePruned && <Notice>This trace has been pruned. Its answers remain.</Notice>}
          <div>
            {run.steps.map((step) => (
              <StepTrace
                key={step.id}
                step={step}
                open={run.steps.length === 1 || step.id === app.layout.sidePane.value?.part}
              />
            ))}
          </div>
          <p class="fine-print">A trace holds no API keys. {PRUNING_RULE}</p>
        </div>
      )}
    </RunPane>
  );
}
