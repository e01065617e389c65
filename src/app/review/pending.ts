import { computed, effect, type ReadonlySignal, signal, untracked } from '@preact/signals';
import { previewProposal } from '../../merge/preview';
import type { Preview } from '../../merge/preview-types';
import type { Choices, Proposal } from '../../merge/proposal';
import { thread } from '../chat/thread';
import { project } from '../project';
import { type Offer, offerOfMessage } from './offer';

/** Older suggestions would only clutter the views. They can still be reviewed in the chat. */
const NEWEST_OFFERS = 3;
/** Lets a burst of edits pass, so that typing never waits for a preview. */
const SETTLE_MS = 120;

export interface PendingPreview {
  readonly offer: Offer;
  readonly preview: Preview;
}

/** Calls back with the preview now, and again after each change to the plan, until stopped. */
export function watchPreview(
  proposal: Proposal,
  choices: Choices,
  onPreview: (preview: Preview) => void,
): () => void {
  const { tree } = project.peek();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let latest = 0;
  const refresh = async (): Promise<void> => {
    const turn = ++latest;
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

let lastOffers: readonly Offer[] = [];

/** Keeps its identity while a run streams, so that nothing is previewed again for each chunk. */
const openOffers = computed(() => {
  const offers = thread.value
    .flatMap((message) => offerOfMessage(message) ?? [])
    .slice(-NEWEST_OFFERS)
    .filter(({ review }) => !review.accepted && !review.dismissed);
  const isUnchanged =
    offers.length === lastOffers.length &&
    offers.every((offer, index) => isSame(offer, lastOffers[index]));
  if (!isUnchanged) lastOffers = offers;
  return lastOffers;
});

let stopWatching: (() => void) | undefined;

function watchOpenOffers(): void {
  stopWatching = effect(() => {
    const offers = openOffers.value;
    const keep = (id: string, preview: Preview): void => {
      const wanted = [...previews.peek()].filter(([other]) =>
        offers.some((one) => one.id === other),
      );
      previews.value = new Map(wanted).set(id, preview);
    };
    const stops = untracked(() =>
      offers.map(({ id, proposal, review }) =>
        watchPreview(proposal, review.choices, (preview) => keep(id, preview)),
      ),
    );
    return () => {
      for (const stop of stops) stop();
    };
  });
}

const previews = signal<ReadonlyMap<string, Preview>>(new Map(), {
  watched: watchOpenOffers,
  unwatched: () => stopWatching?.(),
});

/**
 * The open project's newest suggestions that are neither accepted nor dismissed, oldest first.
 * It is kept up to date only while a component or an effect reads it, and trails edits by a
 * moment, so a row may name a node that is gone.
 */
export const pendingPreviews: ReadonlySignal<readonly PendingPreview[]> = computed(() => {
  const known = previews.value;
  return openOffers.value.flatMap((offer) => {
    const preview = known.get(offer.id);
    return preview ? [{ offer, preview }] : [];
  });
});
