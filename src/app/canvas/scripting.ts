import { type Signal, signal } from '@preact/signals';
import type { NodeId } from '../../tree/node';
import type { Box } from './card';

/** A card's box is in CSS pixels from the window's corner, and may lie outside the window. */
export interface CanvasCard extends Box {
  readonly id: NodeId;
  readonly name: string;
  readonly pinned: boolean;
  readonly suggested: boolean;
}

/** Set by the canvas while it is open. */
export const cardReader: Signal<(() => Promise<CanvasCard[]>) | null> = signal(null);

export const canvasScripting = {
  /** Every card, once the canvas has come to rest. Empty while another view is open. */
  canvasCards: async (): Promise<CanvasCard[]> => (await cardReader.value?.()) ?? [],
};
