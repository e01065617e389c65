import { Plus } from 'lucide-preact';
import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button';
import { TextInput } from './fields';
import './add-form.css';

interface AddFormProps {
  box: ComponentProps<'input'>;
  button?: ComponentProps<'button'>;
  /** Returns the reason when it refuses the text, which then stays in the box. */
  onAdd: (text: string) => string | null;
  /** More controls, between the box and its button. */
  children?: ComponentChildren;
}

/** A box and a button that add an entry to a list. */
export function AddForm({ box, button, onAdd, children }: AddFormProps): VNode {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string | null>(null);
  function add(event: Event): void {
    event.preventDefault();
    const refusal = onAdd(text.trim());
    setProblem(refusal);
    if (refusal === null) setText('');
  }
  return (
    <form class="add-form" onSubmit={add}>
      <TextInput
        {...box}
        aria-invalid={problem !== null}
        value={text}
        onInput={(event: Event) => setText((event.currentTarget as HTMLInputElement).value)}
      />
      {children}
      <Button {...button} type="submit" icon={Plus} disabled={!text.trim()}>
        {button?.children ?? 'Add'}
      </Button>
      {problem && (
        <p class="field-error" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
