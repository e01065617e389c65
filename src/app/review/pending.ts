import type { Signal } from '@preact/signals';
import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { pause } from '../../common/pause';
import { oncePer } from '../../common/remembered';
import { previewProposal } from '../../merge/preview';
import type { Preview } from '../../merge/preview-types';
import type { Choices, Proposal } from '../../merge/proposal';
import type { App } from '../app';
import { type Offer, offerOfMessage } from './offer';

/** Older suggestions would only clutter the views. They can still be reviewed in the chat. */
const NEWEST_OFFERS = 3;
/** Lets a burst of edits pass, so that typing never waits for a preview. */
const SETTLE_MS = 120;
const MANY_SUGGESTIONS = 100;

export interface PendingPreview {
  readonly offer: Offer;
  readonly preview: Preview;
}

/** Calls back with the preview now, and again after each change to the plan, until stopped. */
export function watchPreview(
  app: App,
  proposal: Proposal,
  choices: Choices,
  onPreview: (preview: Preview) => void,
): () => void {
  const { tree } = app.project.peek();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let latest = 0;
  const refresh = async (): Promise<void> => {
    const turn = ++latest;
    // Not in the task that draws a long result.
    if (proposal.suggestions.length > MANY_SUGGESTIONS) await pause();
    const preview = await previewProposal(tree, proposal, choices);
    if (turn === latest) onPreview(preview);
  };
  const unsubscribe = tree.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(refresh, SETTLE_MS);
  });
  void refresh();
  return () => {
    latest++;
    clearTimeout(timer);
    unsubscribe();
  };
}

const isSame = (a: Offer, b: Offer | undefined): boolean =>
  a.proposal === b?.proposal && a.review === b.review;

/** From the end, so that old runs stay on their shelves. */
function newestOffersOf(app: App): Offer[] {
  const offers: Offer[] = [];
  for (const message of app.chat.thread.value.toReversed()) {
    const offer = offerOfMessage(app, message);
    if (offer && offers.unshift(offer) === NEWEST_OFFERS) break;
  }
  return offers;
}

/** Keeps its identity while a run streams, so that nothing is previewed again for each chunk. */
function openOffersOf(app: App): ReadonlySignal<readonly Offer[]> {
  let last: readonly Offer[] = [];
  return computed(() => {
    const offers = newestOffersOf(app).filter(
      ({ review }) => !review.accepted && !review.dismissed,
    );
    const isUnchanged =
      offers.length === last.length && offers.every((offer, index) => isSame(offer, last[index]));
    if (!isUnchanged) last = offers;
    return last;
  });
}

/** By offer. They are kept up to date only while something reads them. */
function previewsOf(
  app: App,
  open: ReadonlySignal<readonly Offer[]>,
): Signal<ReadonlyMap<string, Preview>> {
  let stopWatching: (() => void) | undefined;
  const previews = signal<ReadonlyMap<string, Preview>>(new Map(), {
    watched: () => {
      stopWatching = effect(() => watch(open.value));
    },
    unwatched: () => stopWatching?.(),
  });

  function watch(offers: readonly Offer[]): () => void {
    const keep = (id: string, preview: Preview): void => {
      const wanted = [...previews.peek()].filter(([other]) =>
        offers.some((one) => one.id === other),
      );
      previews.value = new Map(wanted).set(id, preview);
    };
    const stops = untracked(() =>
      offers.map(({ id, proposal, review }) =>
        watchPreview(app, proposal, review.choices, (preview) => keep(id, preview)),
      ),
    );
    return () => {
      for (const stop of stops) stop();
    };
  }

  return previews;
}

/**
 * The open project's newest suggestions that are neither accepted nor dismissed, oldest first.
 * It is kept up to date only while a component or an effect reads it, and trails edits by a
 * moment, so a row may name a node that is gone.
 */
export const pendingPreviews = oncePer((app: App) => {
  const open = openOffersOf(app);
  const previews = previewsOf(app, open);
  return computed((): readonly PendingPreview[] => {
    const known = previews.value;
    return open.value.flatMap((offer) => {
      const preview = known.get(offer.id);
      return preview ? [{ offer, preview }] : [];
    });
  });
});
