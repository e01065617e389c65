import type { ComponentType } from 'preact';

/** By the name in the `sidePane` signal. Each fills a flex column and draws its own `PaneHeader`. */
export const SIDE_PANES: Record<string, ComponentType<{ id?: string; onClose: () => void }>> = {};
