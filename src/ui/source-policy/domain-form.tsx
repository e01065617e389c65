import { Plus } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readDomains } from '../../app/brand/policy-edits';
import { Button, TextInput } from '../kit';

interface DomainFormProps {
  label: string;
  onAdd: (domains: string[]) => void;
  /** More controls, between the box and its button. */
  children?: ComponentChildren;
}

/** Takes one domain or several. What is not a domain stays in the box, with the reason. */
export function DomainForm({ label, onAdd, children }: DomainFormProps): VNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState('');
  function add(event: Event): void {
    event.preventDefault();
    const reading = readDomains(text);
    setProblem('problem' in reading ? reading.problem : '');
    if ('problem' in reading) return;
    onAdd(reading.domains);
    setText('');
  }
  return (
    <form class="domain-form" onSubmit={add}>
      <TextInput
        aria-label={label}
        aria-invalid={problem !== ''}
        placeholder="example.com"
        inputMode="url"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {children}
      <Button type="submit" icon={Plus} aria-label={`Add: ${label}`} disabled={!text.trim()}>
        Add
      </Button>
      {problem && (
        <p class="field-error" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
