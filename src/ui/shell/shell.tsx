import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { activePane, closeSidePane, detailsOpen, dialog, sidePane, view } from '../../app/layout';
import { project } from '../../app/project';
import { ASSISTANT_NAME } from '../../assistant/name';
import { ChatPane } from '../chat/chat-pane';
import { DetailsPane } from '../details/details-pane';
import { DIALOGS } from '../dialogs';
import { Tooltips } from '../kit/tooltips';
import { listenForKeys } from '../menu/keys';
import { NodeMenu } from '../menu/node-menu';
import { listenForPictures } from '../photos/loose-pictures';
import { StoreWarning } from '../projects/store-warning';
import { SIDE_PANES } from '../side-panes';
import { VIEWS } from '../views';
import { Contained } from './contained';
import { cyclePanes, keepFocus } from './pane-focus';
import { PaneTabs } from './pane-tabs';
import { PlanBar } from './plan-bar';
import { Toasts } from './toasts';
import { TopBar } from './top-bar';
import './shell.css';

/** The panes beside the plan take the focus when clicked, so that Delete there removes no node. */
export function Shell(): VNode {
  useLayoutEffect(() => {
    const listening = new AbortController();
    listenForKeys(listening.signal);
    listenForPictures(listening.signal);
    keepFocus(listening.signal);
    addEventListener('keydown', cyclePanes, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <div class="shell" data-pane={activePane.value} data-side-pane={sidePane.value !== null}>
      <TopBar />
      <div class="shell-warning">
        <StoreWarning />
      </div>
      <div class="shell-panes">
        <Plan />
        <Details />
        <SidePane />
        <aside class="pane pane-chat" aria-label={ASSISTANT_NAME} tabIndex={-1}>
          <Contained>
            <ChatPane />
          </Contained>
        </aside>
      </div>
      <PaneTabs />
      <Toasts />
      <OpenDialog />
      <NodeMenu />
      <Tooltips />
    </div>
  );
}

function Plan(): VNode {
  const View = VIEWS[view.value];
  return (
    <main class="pane pane-plan" aria-label="Plan">
      <PlanBar />
      <div class="plan-view">
        <Contained key={`${view.value}:${project.value.id}`}>{View && <View />}</Contained>
      </div>
    </main>
  );
}

function Details(): VNode | null {
  if (!detailsOpen.value && activePane.value !== 'details') return null;
  return (
    <aside class="pane pane-details" aria-label="Details" tabIndex={-1}>
      <Contained>
        <DetailsPane />
      </Contained>
    </aside>
  );
}

function SidePane(): VNode | null {
  const open = sidePane.value;
  const Content = open && SIDE_PANES[open.name];
  if (!Content) return null;
  return (
    <section class="pane pane-side" aria-label="Side pane" tabIndex={-1}>
      <Contained key={`${open.name}:${open.id}`}>
        <Content id={open.id} onClose={closeSidePane} />
      </Contained>
    </section>
  );
}

function OpenDialog(): VNode | null {
  const open = dialog.value;
  const Content = open && DIALOGS[open.name];
  if (!Content) return null;
  const close = (): void => {
    if (dialog.peek() === open) dialog.value = null;
  };
  return <Content key={open.name} id={open.id} onClose={close} />;
}
