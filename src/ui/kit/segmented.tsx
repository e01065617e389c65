import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import './segmented.css';

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>): VNode {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={props.label}>
      {props.options.map(({ value, label, icon: Icon }) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            aria-label={label}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {Icon && <Icon size={14} aria-hidden />}
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}
