import type { VNode } from 'preact';
import { activePane, closeSidePane, detailsOpen, dialog, sidePane, view } from '../../app/layout';
import { ASSISTANT_NAME } from '../../app/names';
import { project } from '../../app/project';
import { DIALOGS } from '../dialogs';
import { Tooltips } from '../kit/tooltips';
import { SIDE_PANES } from '../side-panes';
import { VIEWS } from '../views';
import { PaneTabs } from './pane-tabs';
import { Slot } from './slot';
import { Toasts } from './toasts';
import { TopBar } from './top-bar';
import './shell.css';

export function Shell(): VNode {
  return (
    <div class="shell" data-pane={activePane.value}>
      <TopBar />
      <div class="shell-warning">
        <Slot name="storeWarning" />
      </div>
      <div class="shell-panes">
        <Plan />
        <Details />
        <SidePane />
        <aside class="pane pane-chat" aria-label={ASSISTANT_NAME}>
          <Slot name="chat" />
        </aside>
      </div>
      <PaneTabs />
      <Toasts />
      <OpenDialog />
      <Tooltips />
    </div>
  );
}

function Plan(): VNode {
  const View = VIEWS[view.value];
  return (
    <main class="pane pane-plan" aria-label="Plan">
      <div class="plan-view">{View && <View key={project.value.id} />}</div>
      <Slot name="planFooter" />
    </main>
  );
}

function Details(): VNode | null {
  if (!detailsOpen.value && activePane.value !== 'details') return null;
  return (
    <aside class="pane pane-details" aria-label="Details">
      <Slot name="details" />
    </aside>
  );
}

function SidePane(): VNode | null {
  const open = sidePane.value;
  const Content = open && SIDE_PANES[open.name];
  if (!Content) return null;
  return (
    <section class="pane pane-side" aria-label="Side pane">
      <Content key={`${open.name}:${open.id}`} id={open.id} onClose={closeSidePane} />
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
