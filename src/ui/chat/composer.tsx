import { ArrowUp, CornerDownRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { App } from '../../app/app';
import defer * as talk from '../../app/chat/say';
import { ASSISTANT_NAME } from '../../assistant/name';
import { grouped } from '../../common/text';
import { shortNameOf } from '../../tree/node';
import { GrowingText, IconButton, isComposing } from '../kit';
import { useApp } from '../use-app';

/** The selected node, which a question is about and its findings go under. */
function Context(): VNode | null {
  const app = useApp();
  const { liveTree: tree, selection } = app.project.value;
  const node = tree.get(selection.value.at(-1) ?? '');
  if (!node || node.id === tree.rootId) return null;
  const others = selection.value.length - 1;
  const clear = (): void => {
    selection.value = [];
  };
  return (
    <div class="composer-context">
      <CornerDownRight size={13} aria-hidden />
      <span class="truncate" data-tooltip="Research is about this node, and lands under it">
        About: {shortNameOf(node)}
        {others > 0 && ` and ${grouped(others)} more`}
      </span>
      <IconButton small icon={X} label="Ask about the whole plan" onClick={clear} />
    </div>
  );
}

function send(app: App): void {
  const text = app.chat.draft.peek().trim();
  if (!text) return;
  app.chat.draft.value = '';
  app.layout.showChat();
  void talk.say(app, text);
}

function sendOnEnter(app: App, event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
  event.preventDefault();
  send(app);
}

export function Composer(): VNode {
  const app = useApp();
  const box = useRef<HTMLTextAreaElement>(null);
  const requests = app.chat.focusRequests.value;
  useEffect(() => {
    if (requests === 0) return;
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [requests]);

  return (
    <div class="composer">
      <GrowingText
        ref={box}
        rows={1}
        aria-label={`Message ${ASSISTANT_NAME}`}
        placeholder={
          app.runs.awaitingReply.value
            ? 'Type your answer…'
            : 'Research a topic, or ask about the plan…'
        }
        enterkeyhint="send"
        value={app.chat.draft.value}
        onKeyDown={(event) => sendOnEnter(app, event)}
        onInput={(event) => {
          app.chat.draft.value = event.currentTarget.value;
        }}
      />
      <div class="composer-bar">
        <Context />
        <IconButton
          small
          variant="primary"
          class="composer-send"
          icon={ArrowUp}
          label="Send"
          disabled={!app.chat.draft.value.trim()}
          onClick={() => send(app)}
        />
      </div>
    </div>
  );
}
