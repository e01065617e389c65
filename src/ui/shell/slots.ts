import type { ComponentType } from 'preact';
import { ChatPane } from '../chat/chat-pane';
import { DetailsPane } from '../details/details-pane';
import { EmptyPlan } from '../projects/empty-plan';
import { ProjectMenu } from '../projects/project-menu';
import { SaveState } from '../projects/save-state';
import { StoreWarning } from '../projects/store-warning';
import { RunTray } from '../run/tray';

type SlotName =
  | 'projectMenu'
  | 'saveState'
  | 'storeWarning'
  | 'runTray'
  | 'details'
  | 'chat'
  | 'emptyPlan'
  | 'planFooter';

/** `details` and `chat` each fill a flex column and draw their own `PaneHeader`. */
export const SLOTS: Partial<Record<SlotName, ComponentType>> = {
  projectMenu: ProjectMenu,
  saveState: SaveState,
  storeWarning: StoreWarning,
  emptyPlan: EmptyPlan,
  details: DetailsPane,
  chat: ChatPane,
  runTray: RunTray,
};
