import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Money } from '../../../fields/money';
import { formatMoney } from '../../../fields/money';
import { Field, TextInput } from '../../../ui/kit';
import { typedCount, typedMoney } from './correct';

type Reading<Value> = { value: Value } | { problem: string };

interface Typed<Value> {
  readonly text: string;
  readonly problem: string | null;
  readonly isChanged: boolean;
  setText(text: string): void;
  setProblem(problem: string): void;
  /** `undefined` when the text cannot be read, and then the field says why. */
  read(): Value | undefined;
}

/** Text that was left alone keeps its value, and is not parsed again. */
function useTyped<Value>(
  value: Value,
  shown: string,
  parse: (text: string) => Reading<Value>,
): Typed<Value> {
  const [text, setText] = useState(shown);
  const [problem, setProblem] = useState<string | null>(null);
  const isChanged = text !== shown;
  function read(): Value | undefined {
    const reading = isChanged ? parse(text) : { value };
    setProblem('problem' in reading ? reading.problem : null);
    return 'value' in reading ? reading.value : undefined;
  }
  return { text, problem, isChanged, setText, setProblem, read };
}

export function useTypedMoney(value: Money | null, currency: string): Typed<Money | null> {
  return useTyped(value, value ? formatMoney(value) : '', (text) => typedMoney(text, currency));
}

export function useTypedCount(value = 1): Typed<number> {
  return useTyped(value, String(value), typedCount);
}

interface TypedFieldProps {
  label: string;
  hint?: string;
  autofocus?: boolean;
  typed: Typed<unknown>;
}

export function TypedField({ label, hint, autofocus, typed }: TypedFieldProps): VNode {
  return (
    <Field label={label} hint={hint} error={typed.problem}>
      <TextInput
        autofocus={autofocus}
        value={typed.text}
        onInput={(event) => typed.setText(event.currentTarget.value)}
      />
    </Field>
  );
}
