import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { classes } from './classes';
import { GrowingText } from './growing-text';
import './fields.css';

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  error?: string | null;
  /** One control, which the label names. */
  children: ComponentChildren;
}

export function Field({ label, hint, error, children }: FieldProps): VNode {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children */}
      <label>
        <span class="field-label">{label}</span>
        {children}
      </label>
      {hint && <div class="field-hint">{hint}</div>}
      {error && (
        <div class="field-error" role="alert">
          {error}
        </div>
      )}
    </div>
  );
}

export function TextInput(props: ComponentProps<'input'>): VNode {
  return <input dir="auto" {...props} class={classes('input', props.class)} />;
}

/** Grows with its text. */
export function TextArea(props: ComponentProps<typeof GrowingText>): VNode {
  return <GrowingText {...props} class={classes('input', props.class)} />;
}

type SelectProps<Value extends string> = Omit<ComponentProps<'select'>, 'value' | 'onChange'> & {
  value: Value;
  options: readonly (Value | { value: Value; label: string })[];
  onChange: (value: Value) => void;
};

export function Select<Value extends string>(props: SelectProps<Value>): VNode {
  const { options, onChange, ...rest } = props;
  const labelled = options.map((option) =>
    typeof option === 'string' ? { value: option, label: option } : option,
  );
  return (
    <select
      {...(rest as ComponentProps<'select'>)}
      class={classes('input', rest.class)}
      onChange={(event: Event) => onChange((event.target as HTMLSelectElement).value as Value)}
    >
      {labelled.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  label: string;
  hint?: ComponentChildren;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps): VNode {
  const id = useId();
  return (
    <div class="switch">
      <div>
        <label for={id}>{label}</label>
        {hint && <div class="field-hint">{hint}</div>}
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={checked}
        aria-checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </div>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  disabled?: boolean;
  onChange: (value: number) => void;
}

export function Slider({ label, onChange, ...range }: SliderProps): VNode {
  return (
    <span class="slider">
      <input
        type="range"
        aria-label={label}
        {...range}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden>{range.value}</span>
    </span>
  );
}
