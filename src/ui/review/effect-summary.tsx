import { TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { describeAccepting, type EffectInWords } from '../../app/review/effect';
import { isSlowToSchedule } from '../../app/review/finish-effect';
import { watchPreview } from '../../app/review/pending';
import { counted } from '../../common/text';
import type { Preview } from '../../merge/preview-types';
import type { Choices, Proposal } from '../../merge/proposal';
import { Button, useCapped } from '../kit';
import { Doubt } from '../report/report-body';
import { useApp } from '../use-app';
import './review.css';

const FIRST_WARNINGS = 3;
/** Comparing more rows than this takes longer than a frame, so it waits to be asked for. */
const MOST_ROWS_UNASKED = 2000;

export function usePreview(proposal: Proposal, choices: Choices): Preview | null {
  const app = useApp();
  const [preview, setPreview] = useState<Preview | null>(null);
  useLayoutEffect(() => watchPreview(app, proposal, choices, setPreview), [proposal, choices]);
  return preview;
}

function useWords(preview: Preview): EffectInWords | null {
  const app = useApp();
  const [words, setWords] = useState<EffectInWords | null>(null);
  useLayoutEffect(() => {
    let isCurrent = true;
    void describeAccepting(app.project.peek().tree, preview).then((described) => {
      if (isCurrent) setWords(described);
    });
    return () => {
      isCurrent = false;
    };
  }, [preview]);
  return words;
}

interface WordsProps {
  preview: Preview;
  /** They were added, so that nothing is left to add is no news. */
  accepted?: boolean;
}

function Words({ preview, accepted }: WordsProps): VNode | null {
  const words = useWords(preview);
  const [warnings, more] = useCapped(words?.warnings ?? [], FIRST_WARNINGS);
  const [isOpen, setOpen] = useState(false);
  if (!words || (accepted && !words.changes)) return null;
  const isAllThere = preview.rows.every(({ status }) => status === 'present');
  const nothing = isAllThere ? 'The plan has all of this.' : 'With these ticks, nothing changes.';
  return (
    <div class="review-effect" role="note" aria-label="What this will do">
      <p dir="auto">{words.changes || nothing}</p>
      {words.changes && words.total && <p class="review-totals">{words.total}</p>}
      {words.changes && words.finish && <p class="review-totals">{words.finish}</p>}
      {words.warnings.length > 1 && (
        <button
          type="button"
          class="review-fold"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <TriangleAlert size={13} aria-hidden />
          {isOpen ? 'Hide' : 'Read'} {counted(words.warnings.length, 'warning')}
        </button>
      )}
      {warnings.map((warning, at) => (
        <Doubt key={at}>{warning}</Doubt>
      ))}
      {more}
    </div>
  );
}

/** What accepting would add and update, and what becomes of the total and of the user's values. */
export function EffectSummary({ preview, accepted }: WordsProps): VNode | null {
  const { tree } = useApp().project.value;
  const [askedFor, setAskedFor] = useState<Preview | null>(null);
  if (preview.needsDestination) return null;
  const isQuick = preview.rows.length <= MOST_ROWS_UNASKED && !isSlowToSchedule(tree);
  if (askedFor === preview || isQuick) return <Words preview={preview} accepted={accepted} />;
  return (
    <Button small variant="ghost" class="show-more" onClick={() => setAskedFor(preview)}>
      Show the effect on the plan
    </Button>
  );
}
