import { ArrowUp, CornerDownRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { say } from '../../app/assistant/say';
import { draftMessage, focusRequests } from '../../app/chat/composer';
import { project } from '../../app/project';
import { awaitingReply } from '../../app/runs/store';
import { ASSISTANT_NAME } from '../../assistant/name';
import { grouped } from '../../common/text';
import { IconButton, isComposing } from '../kit';

/** The selected node, which a question is about and its findings go under. */
function Context(): VNode | null {
  const { tree, selection, revision } = project.value;
  revision.value;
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
        About: {node.name || 'Untitled'}
        {others > 0 && ` and ${grouped(others)} more`}
      </span>
      <IconButton small icon={X} label="Ask about the whole plan" onClick={clear} />
    </div>
  );
}

function send(): void {
  const text = draftMessage.peek().trim();
  if (!text) return;
  draftMessage.value = '';
  void say(text);
}

function sendOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
  event.preventDefault();
  send();
}

export function Composer(): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const requests = focusRequests.value;
  useEffect(() => {
    if (requests === 0) return;
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [requests]);

  return (
    <div class="composer">
      <textarea
        ref={box}
        dir="auto"
        rows={1}
        aria-label={`Message ${ASSISTANT_NAME}`}
        placeholder={
          awaitingReply.value ? 'Type your answer…' : 'Research a topic, or ask about the plan…'
        }
        enterkeyhint="send"
        value={draftMessage.value}
        onKeyDown={sendOnEnter}
        onInput={(event) => {
          draftMessage.value = event.currentTarget.value;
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
          disabled={!draftMessage.value.trim()}
          onClick={send}
        />
      </div>
    </div>
  );
}
