// Straight after an edit, "scrap that" may speak of the edit as well as of its row.

import { type Orders, touchedBy } from '../../assistant/edits/orders';
import type { Focus } from '../../assistant/edits/turn';
import type { App } from '../app';
import { type Answer, isLastStep } from './answer';
import { button } from './buttons';
import { memoryOf } from './focus';
import { offerOf } from './previews';

const OF_A_ROW = /\b(?:delete|remove)\b/i;
const BARE_POINTER = /^(?:that|it|this)$/i;

/** The question to ask, if the orders open with such a removal. */
export function askUndoOrDelete(
  app: App,
  message: string,
  orders: Orders,
  focus: Focus,
): Answer | undefined {
  if (OF_A_ROW.test(message)) return undefined;
  const open = app.project.peek();
  const { last } = memoryOf(open);
  const [first, ...others] = orders.requests;
  const isBare = first?.action === 'delete' && BARE_POINTER.test(first.node ?? '');
  if (!isBare || first.parent || first.contents || !last || !isLastStep(app, last.step)) {
    return undefined;
  }
  const touched = touchedBy(last.edits);
  if (!focus.isSpoken || focus.isUnsure || focus.nodes.join() !== touched.join()) return undefined;
  // To delete a row that the edit made is to undo the edit.
  if (last.edits.some(({ id }) => id && touched.includes(id))) return undefined;

  const undo = button('Undo the change', { do: 'undo', step: last.step });
  const discard = button('Discard', { do: 'dismiss' });
  const { lines, press } = offerOf(orders.edits, open.tree);
  if (lines.length === 0 || orders.question || orders.refusals.length > 0) {
    const text = 'Nothing is changed yet. Do you mean to undo the last change?';
    return { text, actions: [undo, discard] };
  }
  const label = touched.length > 1 ? 'Delete the rows' : 'Delete the row';
  const remove = button(others.length > 0 ? `${label}, and do the rest` : label, press);
  return {
    text: `Nothing is changed yet. Do you mean to undo the last change, or this?\n${press.shown}`,
    actions: [undo, remove, discard],
  };
}
