import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Run } from '../../../research/run';
import { Button, Field, TextInput } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { Correction, Subject } from '../subject';
import { subjectOf } from '../workflow';
import { correctSubject } from './runs';
import './brand.css';

const PARTS = [
  { key: 'brand', label: 'Brand' },
  { key: 'market', label: 'Market' },
  { key: 'period', label: 'Period' },
] as const;

function wordsOf({ brand, market, period }: Subject): Correction {
  return { brand, market, period: period.label };
}

interface FormProps {
  run: Run;
  subject: Subject;
  onClose: () => void;
}

function CorrectionForm({ run, subject, onClose }: FormProps): VNode {
  const app = useApp();
  const [typed, setTyped] = useState(wordsOf(subject));
  const [problems, setProblems] = useState<Partial<Correction>>({});
  function submit(event: Event): void {
    event.preventDefault();
    const found = correctSubject(app, run, typed);
    if (found) setProblems(found);
    else onClose();
  }
  return (
    <form class="brand-stack" aria-label="Correct the question" onSubmit={submit}>
      <div class="brand-correction">
        {PARTS.map(({ key, label }) => (
          <Field key={key} label={label} error={problems[key]}>
            <TextInput
              value={typed[key]}
              onInput={(event) => setTyped({ ...typed, [key]: event.currentTarget.value })}
            />
          </Field>
        ))}
      </div>
      <div class="button-row">
        <Button small variant="primary" type="submit">
          Research this instead
        </Button>
        <Button small variant="ghost" onClick={onClose}>
          Keep it
        </Button>
      </div>
    </form>
  );
}

/** How the question was read, and the way to correct it. */
export function SubjectLine({ run }: { run: Run }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const line = useRef<HTMLParagraphElement>(null);
  const subject = subjectOf(run);
  if (!subject) return null;
  const words = wordsOf(subject);
  const parts = PARTS.map(({ key }) => {
    const origin = subject.origins?.[key];
    return origin ? `${words[key]} (${origin})` : words[key];
  });
  function close(): void {
    setOpen(false);
    line.current?.querySelector('button')?.focus();
  }
  return (
    <div class="brand-stack unprinted">
      <p ref={line} class="brand-subject">
        <span dir="auto">
          <span class="muted">Read as</span> {parts.join(' · ')}
        </span>
        <Button small variant="ghost" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Correct…
        </Button>
      </p>
      {isOpen && <CorrectionForm run={run} subject={subject} onClose={close} />}
    </div>
  );
}
