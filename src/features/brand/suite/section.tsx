import { Play, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, grouped } from '../../../common/text';
import { Button, Disclosure, IconButton, Notice, Switch } from '../../../ui/kit';
import { ScoreTable } from '../../../ui/report/score-table';
import { SettingsLink } from '../../../ui/settings/parts';
import { useApp } from '../../../ui/use-app';
import { ModelPicker, usualModel } from '../ui/model-picker';
import { CASES, QUICK_CASES } from './cases';
import { REPEATS } from './consistency';
import type { ModelResult } from './scores';
import { sideBySide } from './scores';
import {
  failedModels,
  isFinished,
  lastSuite,
  runningSuite,
  type SuiteRecord,
  startSuite,
} from './stored';
import type { ModelChoice } from './suite';
import { searchesFor } from './suite';
import './suite.css';

const MOST_MODELS = 3;

function Models({
  models,
  onChange,
}: {
  models: ModelChoice[];
  onChange: (models: ModelChoice[]) => void;
}): VNode {
  return (
    <>
      {models.map((model, at) => (
        <div key={at} class="suite-model">
          <ModelPicker value={model} onChange={(choice) => onChange(models.with(at, choice))} />
          {models.length > 1 && (
            <IconButton
              icon={Trash2}
              label={`Remove model ${at + 1}`}
              onClick={() => onChange(models.toSpliced(at, 1))}
            />
          )}
        </div>
      ))}
      {models.length < MOST_MODELS && (
        <div>
          <Button
            small
            variant="ghost"
            icon={Plus}
            onClick={() => onChange([...models, ...models.slice(-1)])}
          >
            Compare another model
          </Button>
        </div>
      )}
    </>
  );
}

function SuiteForm({ usual }: { usual: ModelChoice }): VNode {
  const app = useApp();
  const [models, setModels] = useState([usual]);
  const [isWhole, setWhole] = useState(false);
  const [isRepeated, setRepeated] = useState(false);
  const plan = { models, cases: isWhole ? CASES : QUICK_CASES, repeats: isRepeated ? REPEATS : 1 };
  const { least, most } = searchesFor(plan);
  return (
    <>
      <Switch
        label={`All ${CASES.length} cases`}
        hint={`Otherwise ${QUICK_CASES.length}, one of each kind.`}
        checked={isWhole}
        onChange={setWhole}
      />
      <Switch
        label="Three runs of each"
        hint="Needed to measure consistency."
        checked={isRepeated}
        onChange={setRepeated}
      />
      <Models models={models} onChange={setModels} />
      <div class="suite-start">
        <Button
          variant="primary"
          icon={Play}
          disabled={models.some(({ model }) => !model)}
          onClick={() => startSuite(app, plan)}
        >
          Run the suite
        </Button>
        <span class="muted">
          {grouped(least)} to {counted(most, 'search', 'searches')}, on your key
        </span>
      </div>
    </>
  );
}

function Controls(): VNode {
  const app = useApp();
  const running = runningSuite(app).value;
  const usual = usualModel(app);
  if (running) {
    return (
      <div class="suite-start">
        <progress aria-label="Cases run" value={running.done} max={running.total} />
        <span role="status">
          {running.done} of {counted(running.total, 'case')}
        </span>
        <Button onClick={running.stop}>Stop the suite</Button>
      </div>
    );
  }
  if (usual) return <SuiteForm usual={usual} />;
  return (
    <Notice>
      The suite searches on your own key. Add one in <SettingsLink />.
    </Notice>
  );
}

function Misses({ model, cases, problem }: ModelResult): VNode {
  const missed = cases.filter(({ misses }) => misses.length > 0);
  const summary = `${model}: ${cases.length - missed.length} of ${counted(cases.length, 'case')} passed`;
  return (
    <>
      {problem && (
        <Notice tone="danger">
          {model} was stopped. {problem}
        </Notice>
      )}
      {missed.length === 0 && cases.length > 0 && <p class="muted">{summary}</p>}
      {missed.length > 0 && (
        <Disclosure summary={summary}>
          <ul class="report-gaps">
            {missed.map(({ id, misses }) => (
              <li key={id}>
                <strong>{CASES.find((one) => one.id === id)?.prompt ?? id}</strong>
                {misses.map((miss) => (
                  <p key={miss} class="muted">
                    {miss}
                  </p>
                ))}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </>
  );
}

function Results({ title, record }: { title: string; record: SuiteRecord }): VNode | null {
  const { date, results } = record;
  if (results.length === 0) return null;
  return (
    <section class="evaluation-group">
      <h3>
        {title}{' '}
        <span class="muted">
          {date}
          {!isFinished(record) && ', unfinished'}
        </span>
      </h3>
      <ScoreTable
        label={title}
        models={results.map(({ model }) => model)}
        rows={sideBySide(results)}
      />
      {results.map((result, at) => (
        <Misses key={at} {...result} />
      ))}
    </section>
  );
}

export function Suite(): VNode {
  const app = useApp();
  const { earlier, ...latest } = lastSuite(app).value;
  return (
    <>
      <section class="evaluation-group">
        <h3>Test suite</h3>
        <p class="muted">
          Model-labelled brand questions, some of them adversarial, under the default source list.
        </p>
        <Controls />
        {failedModels(app).value.map((result, at) => (
          <Misses key={at} {...result} />
        ))}
      </section>
      <Results title="Suite results" record={latest} />
      {earlier && <Results title="Last finished suite" record={earlier} />}
    </>
  );
}
