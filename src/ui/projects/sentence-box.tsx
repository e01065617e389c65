import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Button, TextInput } from '../kit';
import { focusChat } from '../shell/pane-focus';
import { useApp } from '../use-app';
import './sentence-box.css';

export const EXAMPLE_SENTENCE = 'Fit out a 300 m² bakery in Leeds, opening in June';

/** Hands what is typed to the command that drafts a plan. */
export function SentenceBox({ command }: { command: string }): VNode {
  const app = useApp();
  const id = useId();
  const [sentence, setSentence] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    if (!sentence.trim()) {
      document.getElementById(id)?.focus();
      return;
    }
    app.commands.run(command, sentence);
    focusChat();
    setSentence('');
  }
  return (
    <form class="sentence-box" onSubmit={submit}>
      <label for={id}>Say what you are planning, in a sentence</label>
      <TextInput
        id={id}
        dir="auto"
        autocomplete="off"
        placeholder={EXAMPLE_SENTENCE}
        value={sentence}
        onInput={(event) => setSentence(event.currentTarget.value)}
      />
      <Button variant="primary" type="submit">
        Draft a plan
      </Button>
    </form>
  );
}
