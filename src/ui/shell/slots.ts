import type { ComponentType } from 'preact';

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
export const SLOTS: Partial<Record<SlotName, ComponentType>> = {};
