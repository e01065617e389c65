import { Play } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../../app/layout';
import { Button, Dialog, Disclosure, Field, isComposing, TextInput } from '../../../ui/kit';
import { PolicyEditor } from '../../../ui/source-policy/policy-editor';
import { useApp } from '../../../ui/use-app';
import type { ModelChoice } from '../suite/suite';
import { ModelPicker, usualModel } from './model-picker';
import { settledQuestionOf, startBrandResearch } from './runs';
import './brand.css';

/** Starts one run with a model and a source list of its own. `id` is a run to start from. */
export function BrandOptionsDialog({ id = '', onClose }: PanelProps): VNode {
  const app = useApp();
  const from = app.runs.byId.peek().get(id);
  const [question, setQuestion] = useState(() => settledQuestionOf(from));
  const [policy, setPolicy] = useState(app.settings.sourcePolicy.value);
  const [chosen, setChosen] = useState<ModelChoice>();
  const model = chosen ?? usualModel(app);
  function start(): void {
    if (!question.trim()) return;
    onClose();
    startBrandResearch(app, question, { policy, model: chosen, from });
  }
  const footer = (
    <>
      <Button variant="ghost" onClick={onClose}>
        Cancel
      </Button>
      <Button variant="primary" icon={Play} disabled={!question.trim()} onClick={start}>
        Start research
      </Button>
    </>
  );
  return (
    <Dialog title="Brand research" onClose={onClose} footer={footer}>
      <div class="brand-stack">
        <Field label="Question" hint="What you choose here holds for this run only.">
          <TextInput
            autofocus
            placeholder="Why did Nike salience increase in Q4 2025?"
            value={question}
            onInput={(event) => setQuestion(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || isComposing(event)) return;
              // Focus goes back to the button that opened this, which the same key would press.
              event.preventDefault();
              start();
            }}
          />
        </Field>
        {model && <ModelPicker value={model} onChange={setChosen} />}
        <Disclosure summary="Sources for this run">
          <p class="fine-print">What Settings blocks everywhere stays blocked.</p>
          <PolicyEditor policy={policy} onChange={setPolicy} />
        </Disclosure>
      </div>
    </Dialog>
  );
}
