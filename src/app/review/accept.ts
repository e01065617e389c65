import { oncePer } from '../../common/remembered';
import { eachOf, type Steps } from '../../common/steps';
import { counted } from '../../common/text';
import { importInSteps } from '../../merge/apply';
import { summarise } from '../../merge/outcome';
import { previewInSteps } from '../../merge/preview';
import type { ImportOutcome, Preview } from '../../merge/preview-types';
import type { Choices, Proposal } from '../../merge/proposal';
import { waitingIn } from '../../merge/waiting';
import { countOf, withSeen, withTaken } from '../../research/tally';
import type { Change, Patch } from '../../tree/patch';
import type { App } from '../app';
import { showUndoToast } from '../editing/undo-toast';
import { editInTurn } from '../project/one-revision';
import type { Project } from '../project/project';
import { markSeen } from '../runs/background';
import { type Offer, type Review, reviewOf, updateReview, withChoices } from './offer';

/** Unfolding the way to every node of a large import would stall the page. */
export const MOST_REVEALED = 200;

const NOTHING_TICKED = 'Nothing is ticked. Tick the suggestions that you want, then add them.';

/** Why nothing changed, when the reason is not that the plan has it already. */
const isAllUnticked = ({ rows }: Preview): boolean =>
  rows.every(({ status }) => status !== 'present') &&
  rows.some(({ ticked, changes }) => !ticked || changes.some((change) => !change.ticked));

/** A file whose changed values were left unticked is not "already in the plan". */
function* valuesLeftOf({ rows }: Preview): Steps<string> {
  let left = 0;
  yield* eachOf(rows, ({ suggestion, changes, ticked }) => {
    if (!suggestion.distinct) return;
    left += changes.filter((one) => one.overwrites && !(one.ticked && ticked)).length;
  });
  return left > 0 ? `${counted(left, 'changed value')} in the file not taken` : '';
}

interface Acceptance extends ImportOutcome {
  readonly preview: Preview;
  /** What is to be said of the values that were not taken, or ''. */
  readonly left: string;
}

function announce(app: App, target: Project, { preview, left, ...outcome }: Acceptance): void {
  target.reveal(outcome.touched.slice(0, MOST_REVEALED), { gently: true });
  if (outcome.patch.changes.length > 0) {
    const waiting = waitingIn(preview) && `Left out: ${waitingIn(preview)}`;
    showUndoToast(app, target, [summarise(outcome), left || waiting].filter(Boolean).join('. '));
  } else app.toasts.show(left || (isAllUnticked(preview) ? NOTHING_TICKED : summarise(outcome)));
}

/**
 * Applies a proposal to the open plan as it is now, in one undo step, and says what it did.
 * Gives `null`, and changes nothing, when the user must first say where it goes.
 * `onChanged` hears of a change to the plan before anything can undo it.
 */
export function acceptProposal(
  app: App,
  proposal: Proposal,
  choices: Choices = {},
  onChanged?: (acceptance: Acceptance, first: Change) => void,
): Promise<Acceptance | null> {
  const target = app.project.peek();
  function* draft(): Steps<Acceptance | null> {
    const preview = yield* previewInSteps(target.tree, proposal, choices);
    if (preview.needsDestination) return null;
    const left = yield* valuesLeftOf(preview);
    return { ...(yield* importInSteps(target.tree, preview)), preview, left };
  }
  return editInTurn(target, draft, (acceptance) => {
    if (!acceptance) {
      app.toasts.show('The place for these findings was deleted. Choose where they should go.');
      return null;
    }
    target.commit(acceptance.patch);
    announce(app, target, acceptance);
    const [first] = acceptance.patch.changes;
    if (first) onChanged?.(acceptance, first);
    return acceptance;
  });
}

/** Leave to overwrite a value holds once, so that accepting again spares a later edit. */
function afterAccepting(review: Review, { preview, sameAs }: Acceptance): Review {
  const overwrites = preview.rows.flatMap((row) => row.changes).filter((one) => one.overwrites);
  const ticks = Object.fromEntries(overwrites.map(({ key }) => [key, false]));
  const choices = withChoices(review.choices, { ticks, sameAs });
  const tally = withTaken(review.tally, preview);
  return { ...review, choices, tally, accepted: countOf(tally, preview.proposal) };
}

interface Followed {
  readonly label: string;
  /** The first change of the patch that accepted the suggestions. */
  readonly change: Change;
  readonly onUndo: () => void;
  readonly onRedo: () => void;
}

const isOf = ({ label, change }: Followed, patch: Patch, order: 'same' | 'swapped'): boolean => {
  const [first] = patch.changes;
  const [before, after] = order === 'same' ? change : change.toReversed();
  return patch.label === label && first?.[0] === before && first?.[1] === after;
};

const followedIn = oncePer((target: Project): Set<Followed> => {
  const all = new Set<Followed>();
  target.tree.subscribe((patch) => {
    for (const followed of all) {
      if (isOf(followed, patch, 'swapped')) followed.onUndo();
      else if (isOf(followed, patch, 'same')) followed.onRedo();
    }
  });
  return all;
});

/** Undo hands the suggestions back for review, and redo accepts them again. */
function followUndo(target: Project, followed: Followed): void {
  const all = followedIn(target);
  for (const old of all) {
    const isIt = (patch: Patch): boolean => isOf(old, patch, 'same') || isOf(old, patch, 'swapped');
    if (!target.history.holds(isIt)) all.delete(old);
  }
  all.add(followed);
}

/** The second click of a double click comes within this time. */
const DOUBLE_CLICK_MS = 700;

interface Click {
  readonly done: Promise<boolean>;
  /** Once it has changed the plan: when, and how things stood then. */
  applied?: { readonly at: number; readonly revision: number; readonly choices?: Choices };
}

const lastClicks = oncePer((_: App) => new Map<string, Click>());

/** Accepts an offer's ticked suggestions. False when nothing could be applied yet. */
export async function acceptOffer(app: App, offer: Offer): Promise<boolean> {
  const target = app.project.peek();
  if (offer.projectId !== target.id) return false;
  const revision = target.revision.peek();
  const review = reviewOf(app, offer);
  const last = lastClicks(app).get(offer.id);
  if (last && !last.applied) return last.done;
  const { at = 0, revision: left, choices } = last?.applied ?? {};
  const isUnchanged = left === revision && choices === review.choices;
  if (isUnchanged && Date.now() - at < DOUBLE_CLICK_MS) return true;
  const click: Click = { done: accept(app, { ...offer, review }) };
  lastClicks(app).set(offer.id, click);
  try {
    return await click.done;
  } finally {
    const now = { revision: target.revision.peek(), choices: reviewOf(app, offer).choices };
    if (now.revision === revision) lastClicks(app).delete(offer.id);
    else click.applied = { at: Date.now(), ...now };
  }
}

async function accept(app: App, { id, proposal, review }: Offer): Promise<boolean> {
  const target = app.project.peek();
  markSeen(app, id);
  const become = ({ choices, accepted, tally }: Review): void =>
    updateReview(app, id, (current) => ({ ...current, choices, accepted, tally }));
  const outcome = await acceptProposal(app, proposal, review.choices, (acceptance, change) => {
    const accepted = afterAccepting(review, acceptance);
    become(accepted);
    followUndo(target, {
      label: acceptance.patch.label,
      change,
      onUndo: () => become(review),
      onRedo: () => become(accepted),
    });
  });
  return outcome !== null && (outcome.patch.changes.length > 0 || !isAllUnticked(outcome.preview));
}

interface Part {
  readonly proposal: Proposal;
  readonly choices: Choices;
  /** Of all that is offered, where `proposal` is less. */
  readonly whole?: Preview;
}

/** Accepts some of an offer and counts it. The rest stays open. */
export async function acceptPart(
  app: App,
  { id }: Offer,
  { proposal, choices, whole }: Part,
): Promise<void> {
  const target = app.project.peek();
  await acceptProposal(app, proposal, choices, (acceptance, change) => {
    let before: Review['tally'];
    const count = (): void =>
      updateReview(app, id, (review) => {
        before = review.tally;
        const known = whole ? withSeen(before, whole) : before;
        return { ...review, tally: withTaken(known, acceptance.preview) };
      });
    count();
    followUndo(target, {
      label: acceptance.patch.label,
      change,
      onUndo: () => updateReview(app, id, (review) => ({ ...review, tally: before })),
      onRedo: count,
    });
  });
}
