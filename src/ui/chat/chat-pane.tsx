import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ASSISTANT_NAME } from '../../assistant/name';
import { Button, PaneHeader } from '../kit';
import { useApp } from '../use-app';
import { Composer } from './composer';
import { Welcome } from './welcome';
import './chat.css';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import defer * as view from './message-view';

const MARGIN = 12;

/** As far down as shows the end, but never past the top of the newest message. */
function restingPlace(scroller: HTMLElement): number {
  const newest = scroller.firstElementChild?.lastElementChild;
  const end = scroller.scrollHeight - scroller.clientHeight;
  return newest instanceof HTMLElement ? Math.min(end, newest.offsetTop - MARGIN) : end;
}

/** Keeps the newest message in view as it grows, until the user scrolls. */
function useFollowNewest(newestId: string | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = element.current;
    if (!scroller?.firstElementChild) return;
    let placedAt = 0;
    const follow = (): void => {
      scroller.scrollTop = restingPlace(scroller);
      placedAt = scroller.scrollTop;
    };
    const resizes = new ResizeObserver(follow);
    const listening = new AbortController();
    const stop = (): void => {
      resizes.disconnect();
      listening.abort();
    };
    const stopIfMoved = (): void => {
      const { scrollTop } = scroller;
      const wasUs = Math.abs(scrollTop - placedAt) < 2;
      if (!wasUs && Math.abs(scrollTop - restingPlace(scroller)) > MARGIN) stop();
    };
    follow();
    resizes.observe(scroller);
    resizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', stopIfMoved, { signal: listening.signal });
    return stop;
  }, [newestId]);
  return element;
}

const MESSAGES_AT_ONCE = 40;
const RESULTS_IN_FULL = 3;

function Thread(): VNode {
  const app = useApp();
  const messages = app.chat.thread.value;
  const [limit, setLimit] = useState(MESSAGES_AT_ONCE);
  const scroller = useFollowNewest(messages.at(-1)?.id);
  const shown = messages.slice(-limit);
  const recent = shown
    .filter(({ kind }) => kind === 'run' || kind === 'proposal')
    .slice(-RESULTS_IN_FULL);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={scroller} class="thread-scroll" role="log" aria-label="Conversation" tabIndex={0}>
      <div class="thread">
        {messages.length === 0 && <Welcome />}
        {messages.length > limit && (
          <Button small variant="ghost" onClick={() => setLimit(limit + MESSAGES_AT_ONCE)}>
            Show earlier messages
          </Button>
        )}
        {shown.map((message) => (
          <view.MessageView
            key={message.id}
            message={message}
            recent={recent.includes(message)}
            latest={message === recent.at(-1)}
          />
        ))}
      </div>
    </div>
  );
}

export function ChatPane(): VNode {
  const app = useApp();
  return (
    <>
      <PaneHeader title={ASSISTANT_NAME} />
      <Thread key={app.project.value.id} />
      <Composer />
    </>
  );
}
