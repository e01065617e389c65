import { PencilLine } from 'lucide-preact';
import type { VNode } from 'preact';
import './draft-mark.css';

const DRAFT_HINT = 'The model’s draft, with no source. Change it, or confirm it in Details.';

/** Beside a row or a value that is still as a model drafted it. */
export function DraftMark(): VNode {
  return (
    <span class="draft-mark" data-tooltip={DRAFT_HINT}>
      <PencilLine size={11} aria-hidden />
      draft
    </span>
  );
}
