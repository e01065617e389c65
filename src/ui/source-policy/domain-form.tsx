import type { ComponentChildren, VNode } from 'preact';
import { AddForm } from '../kit';
import { readDomains } from './policy-edits';

interface DomainFormProps {
  label: string;
  onAdd: (domains: string[]) => void;
  /** More controls, between the box and its button. */
  children?: ComponentChildren;
}

/** Takes one domain or several. What is not a domain stays in the box, with the reason. */
export function DomainForm({ label, onAdd, children }: DomainFormProps): VNode {
  function add(text: string): string | null {
    const reading = readDomains(text);
    if ('problem' in reading) return reading.problem;
    onAdd(reading.domains);
    return null;
  }
  return (
    <AddForm
      box={{ 'aria-label': label, placeholder: 'example.com', inputMode: 'url', spellcheck: false }}
      button={{ 'aria-label': `Add: ${label}` }}
      onAdd={add}
    >
      {children}
    </AddForm>
  );
}
