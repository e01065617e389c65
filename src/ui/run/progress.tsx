import { Hourglass, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatDuration } from '../../app/runs/describe';
import { counted } from '../../common/text';
import type { Progress } from '../../research/run';
import { Prose } from './prose';

const STAGES: Record<Progress['stage'], string> = {
  searching: 'Searching the web',
  reading: 'Reading pages',
  analysing: 'Analysing findings',
  waiting: 'Waiting',
};
/** Only the end of a stream is in view, so only that much is parsed again for each chunk. */
const STREAM_TAIL = 6000;
const MOST_QUERIES = 6;
/** With nothing new to show for this long, a step could be taken for stuck. */
const QUIET_MS = 15_000;

/** A step's progress is a new object whenever something has arrived. */
const firstShown = new WeakMap<Progress, number>();

function useTicks(): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 500);
    return () => clearInterval(timer);
  }, []);
}

function StillWorking({ progress }: { progress: Progress }): VNode | null {
  useTicks();
  const since = firstShown.get(progress) ?? Date.now();
  firstShown.set(progress, since);
  const quietMs = Date.now() - since;
  if (quietMs < QUIET_MS) return null;
  return (
    <span class="muted">
      {' · Still working, '}
      <span role="timer">{formatDuration(quietMs)}</span>
    </span>
  );
}

function Countdown({ reason, until }: NonNullable<Progress['wait']>): VNode {
  useTicks();
  const seconds = Math.max(0, Math.ceil((until - Date.now()) / 1000));
  return (
    <p class="run-wait">
      <Hourglass size={13} aria-hidden />
      {reason}. Waiting {seconds} s…
    </p>
  );
}

interface StageProps {
  progress?: Progress;
  /** What is searched, where that is not the web. */
  searching?: string;
}

/** One line on what a step is doing. */
export function Stage({ progress, searching }: StageProps): VNode {
  if (progress?.wait) return <Countdown {...progress.wait} />;
  const { stage = 'searching', sourceCount = 0 } = progress ?? {};
  return (
    <p class="run-stage">
      {(stage === 'searching' && searching) || STAGES[stage]}…
      {sourceCount > 0 && <span class="muted"> {counted(sourceCount, 'source')} found</span>}
      {progress && <StillWorking progress={progress} />}
    </p>
  );
}

/** The queries of a search, and its answer as it arrives. */
export function Arrivals({ progress: { queries, text } }: { progress: Progress }): VNode {
  return (
    <>
      {queries.length > 0 && (
        <ul class="run-queries" aria-label="Queries">
          {queries.slice(-MOST_QUERIES).map((query) => (
            <li key={query} dir="auto">
              <Search size={11} aria-hidden />
              <span class="truncate">{query}</span>
            </li>
          ))}
        </ul>
      )}
      {text && (
        <div class="run-stream">
          <Prose text={text.slice(-STREAM_TAIL)} />
        </div>
      )}
    </>
  );
}
