import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Dialog, isComposing, Shortcut } from '../kit';
import './picker.css';

const FIRST_DRAWN = 14;

export interface Choice {
  readonly key: string;
  readonly content: ComponentChildren;
  /** Shown above the first of the choices that share it. */
  readonly heading?: string;
  readonly pick: () => void;
}

interface PickerProps {
  title: string;
  icon: LucideIcon;
  placeholder: string;
  query: string;
  onQuery: (query: string) => void;
  choices: readonly Choice[];
  /** The choices are still those of an earlier query, so Enter waits for the new ones. */
  stale?: boolean;
  /** Shown when there are no choices. */
  empty: string;
  footer?: ComponentChildren;
  onClose: () => void;
}

/** A dialog in which the user types, and picks from a list that follows the typing. */
export function Picker(props: PickerProps): VNode {
  const { title, icon: Icon, query, choices, stale } = props;
  const id = useId();
  const [cursor, setCursor] = useState({ query, index: 0 });
  // The rest follow the first paint, so that opening is no long task.
  const [drawn, setDrawn] = useState(FIRST_DRAWN);
  useEffect(() => setDrawn(Infinity), []);
  const enterPressed = useRef(false);
  const active = cursor.query === query ? Math.min(cursor.index, choices.length - 1) : 0;

  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active, query]);

  useLayoutEffect(() => {
    if (stale || !enterPressed.current) return;
    enterPressed.current = false;
    choices[0]?.pick();
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    enterPressed.current = event.key === 'Enter' && Boolean(stale);
    if (!step && event.key !== 'Enter') return;
    event.preventDefault();
    if (step) setCursor({ query, index: (active + step + choices.length) % choices.length || 0 });
    else if (!stale) choices[active]?.pick();
  }

  function pickOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) onKeyDown(event);
  }

  return (
    <Dialog bare title={title} class="picker" onClose={props.onClose}>
      <div class="picker-input">
        <Icon size={16} aria-hidden />
        <input
          role="combobox"
          aria-label={title}
          aria-expanded={choices.length > 0}
          aria-controls={id}
          aria-activedescendant={choices.length > 0 ? `${id}-${active}` : undefined}
          autocomplete="off"
          spellcheck={false}
          dir="auto"
          placeholder={props.placeholder}
          value={query}
          onInput={(event) => props.onQuery(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Shortcut keys="Escape" />
      </div>
      <div id={id} class="picker-list" role="listbox" aria-label="Results" hidden={!choices.length}>
        {choices.slice(0, drawn).map((choice, index) => (
          <Option
            key={choice.key}
            id={`${id}-${index}`}
            choice={choice}
            active={index === active}
            startsGroup={choice.heading !== choices[index - 1]?.heading}
            onPoint={() => index !== active && setCursor({ query, index })}
          />
        ))}
      </div>
      <p class="picker-empty" role="status">
        {choices.length === 0 && props.empty}
      </p>
      {props.footer && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its controls
        <div class="picker-footer" onKeyDown={pickOnEnter}>
          {props.footer}
        </div>
      )}
    </Dialog>
  );
}

interface OptionProps {
  id: string;
  choice: Choice;
  active: boolean;
  startsGroup: boolean;
  onPoint: () => void;
}

function Option({ id, choice, active, startsGroup, onPoint }: OptionProps): VNode {
  return (
    <>
      {startsGroup && choice.heading && (
        <div class="menu-heading" aria-hidden>
          {choice.heading}
        </div>
      )}
      <button
        id={id}
        type="button"
        role="option"
        tabIndex={-1}
        aria-selected={active}
        onPointerMove={onPoint}
        onClick={choice.pick}
      >
        {choice.content}
      </button>
    </>
  );
}
