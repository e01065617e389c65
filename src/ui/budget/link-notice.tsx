import { Link2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  acceptLink,
  declineLink,
  linkEffect,
  linkOffer,
  offerLink,
} from '../../app/budget/link-offer';
import { clip, counted } from '../../common/text';
import type { Agreement } from '../../estimate/own-columns';
import { Button, Notice } from '../kit';
import { useApp } from '../use-app';

/** The plan is looked through once it is drawn, and while the offer stands, once edits pause. */
const PAUSE_MS = 400;
const LONGEST_LABEL = 40;

export function LinkNotice(): VNode | null {
  const app = useApp();
  const project = app.project.value;
  const offer = linkOffer(project).value;
  const [isLinking, setLinking] = useState(false);
  const revision = offer && project.revision.value;
  useEffect(() => {
    const timer = setTimeout(() => offerLink(app, project), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [project, revision]);
  if (!offer) return null;

  async function link(offered: Agreement): Promise<void> {
    setLinking(true);
    await acceptLink(app, project, offered).finally(() => setLinking(false));
  }

  const rows = counted(offer.agreeing, 'row');
  const actions = (
    <>
      <Button small variant="primary" disabled={isLinking} onClick={() => link(offer)}>
        {isLinking ? 'Linking…' : `Link ${rows}`}
      </Button>
      <Button small disabled={isLinking} onClick={() => declineLink(app, project)}>
        No thanks
      </Button>
    </>
  );
  return (
    <div class="link-notice">
      <Notice icon={Link2} role="status" actions={actions}>
        <bdi>“{clip(offer.quantity.label, LONGEST_LABEL)}”</bdi> ×{' '}
        <bdi>“{clip(offer.price.label, LONGEST_LABEL)}”</bdi> is the cost in {rows}. Link them, and
        the cost follows when either changes. {linkEffect(project, offer)}
      </Notice>
    </div>
  );
}
