import type { ComponentType } from 'preact';

/** By the name in the `dialog` signal. Each draws its own `Dialog`. */
export const DIALOGS: Record<string, ComponentType<{ id?: string; onClose: () => void }>> = {};
