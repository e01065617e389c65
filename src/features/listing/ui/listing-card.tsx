import { Package } from 'lucide-preact';
import type { VNode } from 'preact';
import { photosOf } from '../../../app/photos/node-photos';
import { counted } from '../../../common/text';
import { formatValue } from '../../../fields/values';
import type { Run } from '../../../research/run';
import { Badge, Disclosure, Notice, type Tone } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { ListingDraft, Queue } from '../draft';
import { QUEUE_NAMES } from '../draft';
import { labelsOf } from '../fields';
import { percentDown } from '../scores';
import { Comparables } from './comparables';
import { describeItemCost } from './item-cost';
import { ItemPlanView } from './item-plan';
import { ListingFields } from './listing-fields';

export const QUEUE_TONES: Record<Queue, Tone> = {
  ready: 'accent',
  spotCheck: 'warning',
  fullReview: 'danger',
};

function Thumbnail({ draft }: { draft: ListingDraft }): VNode {
  const app = useApp();
  const { nodeId } = draft.dossier.item;
  const [photo] = nodeId ? photosOf(app, nodeId) : [];
  return (
    <span class="listing-thumbnail">
      {photo ? (
        <img src={photo.dataUrl} alt="" loading="lazy" />
      ) : (
        <Package size={16} aria-hidden />
      )}
    </span>
  );
}

function Flags({ draft }: { draft: ListingDraft }): VNode | null {
  const { length } = draft.fields.filter(({ isFlagged }) => isFlagged);
  return length > 0 ? <Badge tone="warning">{counted(length, 'field')} to check</Badge> : null;
}

interface ListingRowProps {
  draft: ListingDraft;
  isOpen: boolean;
  onOpen: () => void;
}

export function ListingRow({ draft, isOpen, onOpen }: ListingRowProps): VNode {
  const price = formatValue(draft.fields.find(({ key }) => key === 'price')?.value);
  function open({ currentTarget }: { currentTarget: HTMLElement }): void {
    onOpen();
    const list = currentTarget.closest('.listings');
    requestAnimationFrame(() =>
      list?.querySelector<HTMLElement>('.listing-card > .listing-heading')?.focus(),
    );
  }
  return (
    <button type="button" class="listing-row" aria-current={isOpen} onClick={open}>
      <Thumbnail draft={draft} />
      <span class="truncate" dir="auto">
        {draft.dossier.item.name}
      </span>
      <Flags draft={draft} />
      <span class={price ? '' : 'muted'}>{price || 'No price'}</span>
      <span class="muted">{percentDown(draft.confidence)}</span>
    </button>
  );
}

export function ListingCard({ run, draft }: { run: Run; draft: ListingDraft }): VNode {
  const app = useApp();
  const { item, identity, plan } = draft.dossier;
  const { queue, confidence, missing } = draft;
  return (
    <section class="listing-card" aria-label={`Draft: ${item.name}`}>
      <div class="listing-heading" tabIndex={-1}>
        <Thumbnail draft={draft} />
        <h4 dir="auto">{item.name}</h4>
        <Flags draft={draft} />
        <Badge tone={QUEUE_TONES[queue]} tooltip="Overall confidence">
          {QUEUE_NAMES[queue]}, {percentDown(confidence)}
        </Badge>
      </div>
      {draft.isBestGuess && (
        <Notice tone="warning">
          Best guess: {identity?.name}. {identity?.reason} Add a photo of its label and research it
          again, or correct the fields.
        </Notice>
      )}
      {missing.length > 0 && (
        <p class="muted">
          Not ready for {item.marketplace === 'Other' ? 'listing' : item.marketplace}. It lacks:{' '}
          {labelsOf(missing)}.
        </p>
      )}
      <p class="listing-hints">
        <span class="muted">Your words</span>
        <span dir="auto">{item.hints}</span>
      </p>
      <ListingFields run={run} draft={draft} />
      <Comparables run={run} draft={draft} />
      {plan && (
        <Disclosure summary="Research plan">
          <ItemPlanView plan={plan} />
        </Disclosure>
      )}
      <p class="fine-print">This item cost {describeItemCost(app, run, item.id)}.</p>
    </section>
  );
}
