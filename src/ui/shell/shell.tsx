import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { ASSISTANT_NAME } from '../../assistant/name';
import { LinkNotice } from '../budget/link-notice';
import { ChatPane } from '../chat/chat-pane';
import defer * as details from '../details/details-pane';
import { Tooltips } from '../kit/tooltips';
import { listenForKeys } from '../menu/keys';
import { NodeMenu } from '../menu/node-menu';
import { listenForPictures } from '../photos/loose-pictures';
import { StoreWarning } from '../projects/store-warning';
import { useApp } from '../use-app';
import { Dock } from './dock';
import { cyclePanes, keepFocus } from './pane-focus';
import { PaneTabs } from './pane-tabs';
import { panelNamed } from './panels';
import { PlanBar } from './plan-bar';
import { Slot } from './slot';
import { Toasts } from './toasts';
import { TopBar } from './top-bar';
import './shell.css';
import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { Button, EmptyState } from '../kit';

/** The panes beside the plan take the focus when clicked, so that Delete there removes no node. */
export function Shell(): VNode {
  const app = useApp();
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(app, listening.signal);
    listenForPictures(app, listening.signal);
    for (const feature of app.features) feature.listen?.(app, listening.signal);
    keepFocus(listening.signal);
    addEventListener('keydown', cyclePanes, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <div class="shell" data-pane={app.layout.activePane.value}>
      <TopBar />
      <div class="shell-warning">
        <StoreWarning />
        <Slot name="above-panes" />
      </div>
      <div class="shell-panes">
        <Plan />
        <Docked />
      </div>
      <Toasts />
      <PaneTabs />
      <OpenDialog />
      <NodeMenu />
      <Tooltips />
    </div>
  );
}

function Plan(): VNode {
  const app = useApp();
  const View = app.views.find(({ id }) => id === app.layout.view.value)?.component();
  return (
    <main
      class="pane pane-plan"
      aria-label="Plan"
      onClickCapture={() => app.layout.leaveChat()}
      onKeyDownCapture={() => app.layout.leaveChat()}
    >
      <PlanBar />
      <LinkNotice />
      <div class="plan-view">
        <Contained key={`${app.layout.view.value}:${app.project.value.id}`}>
          {View && <View />}
        </Contained>
      </div>
    </main>
  );
}

function Docked(): VNode {
  const { layout } = useApp();
  const isDetailsTab = layout.activePane.value === 'details';
  const upper = layout.sidePane.value ? 'side' : 'details';
  const hasUpper = upper === 'side' || layout.detailsOpen.value || isDetailsTab;
  return (
    <Dock upper={hasUpper ? upper : null} chat={<Chat />}>
      {(upper === 'details' || isDetailsTab) && <Details />}
      <SidePane />
    </Dock>
  );
}

function Chat(): VNode {
  return (
    <aside class="pane pane-chat" aria-label={ASSISTANT_NAME} tabIndex={-1}>
      <Contained>
        <ChatPane />
      </Contained>
    </aside>
  );
}

function Details(): VNode {
  return (
    <aside class="pane pane-details" aria-label="Details" tabIndex={-1}>
      <Contained>
        <details.DetailsPane />
      </Contained>
    </aside>
  );
}

function SidePane(): VNode | null {
  const app = useApp();
  const open = app.layout.sidePane.value;
  const Content = open && panelNamed(app, 'sidePanes', open.name);
  if (!Content) return null;
  return (
    <section class="pane pane-side" aria-label="Side pane" tabIndex={-1}>
      <Contained key={`${open.name}:${open.id}`}>
        <Content id={open.id} onClose={() => app.layout.closeSidePane()} />
      </Contained>
    </section>
  );
}

function OpenDialog(): VNode | null {
  const app = useApp();
  const open = app.layout.dialog.value;
  const Content = open && panelNamed(app, 'dialogs', open.name);
  if (!Content) return null;
  const close = (): void => {
    if (app.layout.dialog.peek() === open) app.layout.dialog.value = null;
  };
  return <Content key={open.name} id={open.id} onClose={close} />;
}

/** Keeps a pane that fails to draw from taking the rest of the page, and unsaved work, with it. */
function Contained({ children }: { children: ComponentChildren }): VNode {
  const [error, reset] = useErrorBoundary((caught) => reportError(caught));
  if (!error) return <>{children}</>;
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This part could not be drawn"
      actions={<Button onClick={reset}>Try again</Button>}
    >
      Your plan is unharmed. The cause: {String(error)}
    </EmptyState>
  );
}
