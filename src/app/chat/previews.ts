// Edits are shown with a button that holds them, and that applies only what it showed.

import { touchedBy } from '../../assistant/edits/orders';
import { type Edit, previewEdits, subjectsOf } from '../../assistant/edits/preview';
import { figureOf, leftOutOf, marginOf } from '../../assistant/replies/budget';
import { consequencesOf } from '../../assistant/replies/consequences';
import { counted, sentences } from '../../common/text';
import { checkNodeCount } from '../../formats/plan-file';
import type { NodeId } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import { branchOf } from '../../tree/walk';
import type { App } from '../app';
import { type Answer, recordStep, type Said, tell, undoStep } from './answer';
import { button, type Press } from './buttons';
import { memoryOf, setFocus } from './focus';
import type { ChatAction } from './message';

const CHANGED_SINCE = 'The plan has changed since, so nothing was applied.';
const TAKE_BACK = 'Undo the last change';
const MOST_LINES_ON_A_BUTTON = 6;

const asList = (lines: readonly string[]): string => lines.map((line) => `• ${line}`).join('\n');

/** The lines only count what a deleted branch holds. This tells whether it holds the same nodes. */
function markOfDeleted(edits: readonly Edit[], tree: TreeReader): number {
  const tops = edits.flatMap((edit) => (edit.action === 'delete' ? subjectsOf(edit) : []));
  let mark = 0;
  for (const { id } of tops.flatMap((top) => (tree.get(top) ? branchOf(tree, top) : []))) {
    for (const letter of id) mark = (Math.imul(mark, 31) + letter.charCodeAt(0)) | 0;
  }
  return mark;
}

type Apply = Extract<Press, { do: 'apply' }>;

interface Offer {
  readonly lines: readonly string[];
  readonly dropped: number;
  readonly press: Apply;
}

/** With `undo`, the edits take the place of that step, and `tree` is the plan without it. */
export function offerOf(edits: readonly Edit[], tree: TreeReader, undo?: string): Offer {
  const { lines, refusals } = previewEdits(edits, tree);
  const todo = lines.map(({ todo, remark }) => (remark ? `${todo}. ${remark}` : todo));
  return {
    lines: undo ? [TAKE_BACK, ...todo] : todo,
    dropped: refusals.length,
    press: { do: 'apply', edits, shown: asList(todo), deleted: markOfDeleted(edits, tree), undo },
  };
}

/** One offer is a list with Apply changes. Several are a button each. */
export function withOffers(opening: string, offers: readonly Offer[]): Answer {
  const [offer, ...others] = offers.filter(({ lines }) => lines.length > 0);
  const discard = button('Discard', { do: 'dismiss' });
  const fitsAButton = ({ lines }: Offer): boolean => lines.length <= MOST_LINES_ON_A_BUTTON;
  if (offer && others.length > 0 && offers.every(fitsAButton)) {
    const choices = [offer, ...others].map(({ lines, press }) => button(lines.join('\n'), press));
    return { text: `${opening} Which do you mean?`, actions: [...choices, discard] };
  }
  const dropped = offers[0]?.dropped ?? 0;
  const parts = [
    opening,
    offer && `Proposed changes:\n${asList(offer.lines)}`,
    dropped > 0 && `I left out ${counted(dropped, 'change')} that did not fit the plan.`,
  ];
  const actions = offer ? [button('Apply changes', offer.press), discard] : [];
  return { text: parts.filter(Boolean).join('\n\n'), actions };
}

interface Extras {
  readonly remarks?: readonly string[];
  readonly holder?: NodeId;
  readonly actions?: (step: string | undefined) => readonly ChatAction[];
}

/** Makes the edits as one undo step, and says what each of them changed. */
export function makeEdits(app: App, edits: readonly Edit[], extras: Extras = {}): Said {
  const open = app.project.peek();
  const { tree } = open;
  const { lines, patch } = previewEdits(edits, tree);
  checkNodeCount(tree.size + patch.changes.filter(([before]) => !before).length);
  const total = (): string =>
    figureOf(open.totalOf(tree.rootId), open.totals().currency) || 'blank';
  const before = total();
  const step = recordStep(app, () => open.commit(patch));
  const touched = touchedBy(edits);
  open.reveal(touched.filter((id) => tree.get(id)));
  setFocus(open, { nodes: touched, holder: extras.holder, isSpoken: true });
  memoryOf(open).last = step ? { edits, step } : undefined;

  const totals = open.totals();
  const told = [
    ...lines.map(({ done, remark }) => sentences(`${done}.`, remark)),
    ...(extras.remarks ?? []),
    ...consequencesOf(patch, totals),
  ];
  const isBudgetSet = edits.some(({ action }) => action === 'budget');
  if (total() !== before || isBudgetSet) {
    const figure = `The plan’s total is ${total()}${total() === before ? '' : ` (was ${before})`}.`;
    told.push(sentences(figure, leftOutOf(totals, tree.rootId), marginOf(totals)));
  }
  const undo = step ? [button('Undo', { do: 'undo', step })] : [];
  return tell(app, {
    text: told.join('\n'),
    actions: [...undo, ...(extras.actions?.(step) ?? [])],
  });
}

/** Applies only what the user has seen: if the plan has moved on, it shows the preview anew. */
export function applyEdits(app: App, { edits, shown, deleted, undo }: Apply): Said {
  const open = app.project.peek();
  open.flush();
  if (undo && !undoStep(app, undo)) return tell(app, { text: CHANGED_SINCE });
  const now = offerOf(edits, open.tree);
  const isSame = now.press.shown === shown && (deleted ?? now.press.deleted) === now.press.deleted;
  const remarks = undo ? ['The earlier change is undone.'] : [];
  if (!isSame) return tell(app, withOffers([...remarks, CHANGED_SINCE].join(' '), [now]));
  return makeEdits(app, edits, { remarks });
}
