import type { VNode } from 'preact';
import { SLOTS } from './slots';

export function Slot({ name }: { name: keyof typeof SLOTS }): VNode | null {
  const Content = SLOTS[name];
  return Content ? <Content /> : null;
}
