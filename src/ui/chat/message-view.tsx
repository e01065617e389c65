import { useComputed } from '@preact/signals';
import type { RefObject, VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { App } from '../../app/app';
import type { ChatAction, Message, NodeReference } from '../../app/chat/message';
import { offerOfMessage } from '../../app/review/offer';
import { shortNameOf } from '../../tree/node';
import { Button, useCapped } from '../kit';
import defer * as reviewing from '../review/offer-review';
import { Prose } from '../run/prose';
import { RunCard } from '../run/run-card';
import { SettingsLink } from '../settings/parts';
import { useApp } from '../use-app';

/** Takes a run out of the tray once the element is on the screen, in a tab that is showing. */
function useSeen(runId: string | undefined): RefObject<HTMLDivElement | null> {
  const app = useApp();
  const element = useRef<HTMLDivElement>(null);
  const isUnseen = useComputed(() =>
    app.runs.unseen.all.value.some(({ id }) => id === runId),
  ).value;
  useEffect(() => {
    if (!isUnseen || !runId || !element.current) return;
    let isOnScreen = false;
    const check = (): void => {
      if (isOnScreen && !document.hidden) app.runs.unseen.drop(runId);
    };
    const observer = new IntersectionObserver((entries) => {
      isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      check();
    });
    observer.observe(element.current);
    document.addEventListener('visibilitychange', check);
    return (): void => {
      observer.disconnect();
      document.removeEventListener('visibilitychange', check);
    };
  }, [isUnseen, runId]);
  return element;
}

const FIRST_NODES = 10;

interface MessageProps<Kind = Message['kind']> {
  message: Extract<Message, { kind: Kind }>;
  /** Among the last few results, which are shown in full. */
  recent: boolean;
  /** No result comes after it. */
  latest?: boolean;
}

function Actions({ actions = [] }: { actions?: readonly ChatAction[] }): VNode | null {
  const app = useApp();
  if (actions.length === 0) return null;
  return (
    <div class="button-row">
      {actions.map(({ label, command, argument }) =>
        command === 'settings' ? (
          <SettingsLink key={label} section={argument}>
            {label}
          </SettingsLink>
        ) : (
          <Button key={label} small onClick={() => app.commands.run(command, argument)}>
            {label}
          </Button>
        ),
      )}
    </div>
  );
}

function goTo(app: App, { id, name }: NodeReference): void {
  if (app.project.value.tree.get(id)) {
    app.project.value.select(id);
    app.layout.activePane.value = 'plan';
  } else {
    app.toasts.show(`“${name}” is no longer in the plan.`);
  }
}

function Nodes({ nodes }: { nodes: readonly NodeReference[] }): VNode {
  const app = useApp();
  const [shown, more] = useCapped(nodes, FIRST_NODES);
  return (
    <>
      <ul class="node-references">
        {shown.map((node, index) => (
          <li key={index}>
            <button type="button" onClick={() => goTo(app, node)}>
              <span class="truncate">{shortNameOf(node)}</span>
              {node.detail && <span class="truncate fine-print">{node.detail}</span>}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function Said({ message }: MessageProps<'assistant'>): VNode {
  const { text, markdown, nodes, actions } = message;
  return (
    <>
      {markdown ? (
        <Prose text={text} />
      ) : (
        <p class="message-text" dir="auto">
          {text}
        </p>
      )}
      {nodes && nodes.length > 0 && <Nodes nodes={nodes} />}
      <Actions actions={actions} />
    </>
  );
}

function Researched({ message, recent, latest }: MessageProps<'run'>): VNode | null {
  const app = useApp();
  // Through a computed signal, one run's stream redraws no other card.
  const run = useComputed(() => app.runs.byId.value.get(message.runId)).value;
  const isAccepted = run?.review?.accepted !== undefined;
  // An accepted result makes way when the next arrives, but never under the click that accepts it.
  const madeWay = useMemo(() => isAccepted && !latest, [latest, run?.id]);
  if (!run) return null;
  const inFull = recent && !(madeWay && isAccepted);
  return (
    <>
      <RunCard run={run} recent={inFull} />
      {inFull && <Actions actions={message.actions} />}
    </>
  );
}

function Proposed({ message, recent }: MessageProps<'proposal'>): VNode {
  const app = useApp();
  const offer = offerOfMessage(app, message);
  return (
    <div class="run-card">
      <p class="message-text" dir="auto">
        {message.text}
      </p>
      {offer && (recent || !offer.review.accepted) && (
        <>
          <reviewing.OfferReview offer={offer} folded={!recent} />
          <div class="run-actions">
            <reviewing.AcceptButton offer={offer}>{message.acceptLabel}</reviewing.AcceptButton>
          </div>
        </>
      )}
    </div>
  );
}

export function MessageView({ message, recent, latest }: MessageProps): VNode {
  const element = useSeen(message.kind === 'run' ? message.runId : undefined);
  return (
    <div ref={element} class={`message message-${message.kind}`}>
      {message.kind === 'user' && (
        <p class="message-text" dir="auto">
          {message.text}
        </p>
      )}
      {message.kind === 'assistant' && <Said message={message} recent={recent} />}
      {message.kind === 'run' && <Researched message={message} recent={recent} latest={latest} />}
      {message.kind === 'proposal' && <Proposed message={message} recent={recent} />}
    </div>
  );
}
