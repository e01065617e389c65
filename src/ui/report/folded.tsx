import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../kit';

/** Only a text well beyond what stays in sight is worth a click. */
const LONGEST_UNFOLDED = 400;
const IN_SIGHT = 280;

/** A sentence is never cut. The end of a very long one is a click away, and always on paper. */
export function Folded({ text }: { text: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const fold = text.length > LONGEST_UNFOLDED ? text.lastIndexOf(' ', IN_SIGHT) : -1;
  if (fold < 1) return <>{text}</>;
  return (
    <>
      {text.slice(0, fold)}
      <span class={isOpen ? undefined : 'printed'}>{text.slice(fold)}</span>
      <Button
        small
        variant="ghost"
        class="finding-fold"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? 'Fold' : '… Show the rest'}
      </Button>
    </>
  );
}
