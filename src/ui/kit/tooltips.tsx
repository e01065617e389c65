import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Marked } from './marked';
import { place } from './popover';
import './tooltips.css';

const DELAY_MS = 450;

function useTooltipOwner(): HTMLElement | null {
  const [owner, setOwner] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let pending: HTMLElement | null = null;
    const show = (next: HTMLElement | null): void => {
      if (next === pending) return;
      pending = next;
      clearTimeout(timer);
      setOwner(null);
      const delay = next?.dataset.tooltipAtOnce ? 0 : DELAY_MS;
      if (next) timer = setTimeout(() => setOwner(next.isConnected ? next : null), delay);
    };
    const follow = ({ type, target }: Event): void => {
      if (!(target instanceof Element)) return;
      const wanted = type === 'pointerover' || target.matches(':focus-visible');
      show(wanted ? target.closest<HTMLElement>('[data-tooltip]') : null);
    };
    for (const type of ['pointerover', 'focusin']) addEventListener(type, follow, options);
    for (const type of ['pointerdown', 'keydown', 'scroll', 'focusout']) {
      addEventListener(type, () => show(null), options);
    }
    return () => listening.abort();
  }, []);
  return owner;
}

/** Drawn once. It shows the `data-tooltip` of whatever is hovered or has the keyboard focus. */
export function Tooltips(): VNode | null {
  const owner = useTooltipOwner();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!owner || !element.current) return;
    element.current.togglePopover(true);
    place(element.current, owner, 'center');
  }, [owner]);
  if (!owner) return null;
  const [start = 0, end = 0] = owner.dataset.tooltipMark?.split(' ').map(Number) ?? [];
  return (
    <div ref={element} class="tooltip" popover="manual" role="tooltip">
      <Marked text={owner.dataset.tooltip ?? ''} ranges={[{ start, end }]} />
      {owner.dataset.shortcut && <span>{owner.dataset.shortcut}</span>}
    </div>
  );
}
