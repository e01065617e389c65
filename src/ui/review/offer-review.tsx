import { Check, Plus } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { acceptOffer } from '../../app/review/accept';
import { choose, type Offer, setDismissed } from '../../app/review/offer';
import { waitingIn } from '../../merge/waiting';
import { Button } from '../kit';
import { Doubt } from '../report/report-body';
import { useApp } from '../use-app';
import { EffectSummary, usePreview } from './effect-summary';
import { ProposalReview, TakeAll } from './proposal-review';

export function OfferReview({ offer, folded }: { offer: Offer; folded?: boolean }): VNode {
  const app = useApp();
  const { choices, accepted, dismissed } = offer.review;
  if (dismissed && !accepted) {
    return (
      <div class="review">
        <Button
          small
          variant="ghost"
          class="show-more"
          onClick={() => setDismissed(app, offer, false)}
        >
          Show the suggestions again
        </Button>
      </div>
    );
  }
  return (
    <div class="offer">
      <ProposalReview
        proposal={offer.proposal}
        choices={choices}
        folded={folded}
        withoutEffect
        accepted={accepted !== undefined}
        onChoose={(changes) => choose(app, offer, changes)}
      />
      {!accepted && (
        <Button
          small
          variant="ghost"
          class="show-more unprinted"
          data-tooltip="Stop showing these suggestions in the plan"
          onClick={() => setDismissed(app, offer, true)}
        >
          Not now
        </Button>
      )}
    </div>
  );
}

interface AcceptButtonProps {
  offer: Offer;
  /** Shows the suggestions, where they are not beside the button. */
  onNeedsReview?: () => unknown;
  children: ComponentChildren;
}

/** The button, after words on what it will do. */
export function AcceptButton({ offer, onNeedsReview, children }: AcceptButtonProps): VNode {
  const app = useApp();
  const { accepted, choices } = offer.review;
  const preview = usePreview(offer.proposal, choices);
  async function accept(): Promise<void> {
    if (await acceptOffer(app, offer)) return;
    setDismissed(app, offer, false);
    onNeedsReview?.();
  }
  const waiting = preview && onNeedsReview && waitingIn(preview);
  return (
    <>
      {waiting && (
        <div class="review-waiting">
          <Doubt>Left out: {waiting}.</Doubt>
          <Button small onClick={onNeedsReview}>
            Decide
          </Button>
        </div>
      )}
      {preview && <EffectSummary preview={preview} accepted={accepted !== undefined} />}
      <Button
        variant={accepted ? 'secondary' : 'primary'}
        icon={accepted ? Check : Plus}
        onClick={accept}
      >
        {children}
      </Button>
      {preview && !accepted && (
        <TakeAll preview={preview} onChoose={(changes) => choose(app, offer, changes)} />
      )}
    </>
  );
}
