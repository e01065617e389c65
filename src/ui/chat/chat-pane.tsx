import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ASSISTANT_NAME } from '../../assistant/name';
import { Button, PaneHeader } from '../kit';
import { useApp } from '../use-app';
import { Composer } from './composer';
import { useFollowNewest } from './use-follow-newest';
import { Welcome } from './welcome';
import './chat.css';
import defer * as view from './message-view';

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
