import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import './disclosure.css';

interface DisclosureProps {
  summary: ComponentChildren;
  defaultOpen?: boolean;
  children: ComponentChildren;
}

/** Its content is drawn only while it is open. */
export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): VNode {
  const [toggled, setToggled] = useState<boolean | null>(null);
  const open = toggled ?? defaultOpen;
  return (
    <details
      class="disclosure"
      open={open}
      onToggle={(event) => setToggled(event.currentTarget.open)}
    >
      <summary>
        <ChevronRight size={14} aria-hidden />
        {summary}
      </summary>
      {open && <div class="disclosure-content">{children}</div>}
    </details>
  );
}
