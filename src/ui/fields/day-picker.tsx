import { CalendarDays } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { IconButton } from '../kit';

interface DayPickerProps {
  day: string;
  onPick: (day: string) => void;
}

/** The browser's calendar, for the pointer. The keyboard types the date into the field beside it. */
export function DayPicker({ day, onPick }: DayPickerProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <span class="day-picker" aria-hidden>
      <input
        ref={input}
        type="date"
        class="visually-hidden"
        tabIndex={-1}
        value={day}
        onChange={(event) => onPick(event.currentTarget.value)}
      />
      <IconButton
        small
        icon={CalendarDays}
        label="Pick a day"
        tabIndex={-1}
        onClick={() => input.current?.showPicker()}
      />
    </span>
  );
}
