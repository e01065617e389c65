import { CheckCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { downloadListings } from '../../app/listing/exports';
import { costGroupsByItem } from '../../app/listing/item-cost';
import { acceptReady, canRevise, followSettings } from '../../app/listing/revise';
import { listingSettings } from '../../app/listing/settings';
import { counted } from '../../common/text';
import type { Run } from '../../research/run';
import type { ListingDraft } from '../../workflows/listing/draft';
import { QUEUE_NAMES, QUEUES } from '../../workflows/listing/draft';
import { detailOf, draftsOf } from '../../workflows/listing/report';
import { Button, Disclosure } from '../kit';
import { SettingsLink } from '../settings/settings-link';
import type { WorkflowView } from '../workflow-views';
import { ItemPlanView } from './item-plan';
import { ListingCard, ListingRow } from './listing-card';
import './listing.css';

function AcceptReady({ run, count }: { run: Run; count: number }): VNode {
  return (
    <Button small icon={CheckCheck} disabled={!canRevise(run)} onClick={() => acceptReady(run)}>
      Accept {counted(count, 'listing')}
    </Button>
  );
}

function useIsPrinting(): boolean {
  const [isPrinting, setIsPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('beforeprint', () => setIsPrinting(true), { signal: listening.signal });
    addEventListener('afterprint', () => setIsPrinting(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isPrinting;
}

/** The open listing is drawn under all the queues, so that it stays put when an edit moves it. */
function Queues({ run, drafts }: { run: Run; drafts: readonly ListingDraft[] }): VNode {
  const [chosenId, setChosenId] = useState<string>();
  const neediest = QUEUES.flatMap((queue) => drafts.find((draft) => draft.queue === queue) ?? []);
  const open = drafts.find(({ dossier }) => dossier.item.id === chosenId) ?? neediest.at(-1);
  const openId = open?.dossier.item.id;
  const isPrinting = useIsPrinting();
  const inFull = drafts.filter((draft) => isPrinting || draft === open);
  useEffect(() => {
    if (canRevise(run)) setChosenId(openId);
  }, [run.state, openId]);
  return (
    <>
      {QUEUES.map((queue) => {
        const members = drafts.filter((draft) => draft.queue === queue);
        return (
          <section key={queue} class="listing-queue" aria-label={QUEUE_NAMES[queue]}>
            <div class="listing-heading">
              <h4>
                {QUEUE_NAMES[queue]} <span class="muted">{members.length}</span>
              </h4>
              {queue === 'ready' && members.length > 0 && (
                <AcceptReady run={run} count={members.length} />
              )}
            </div>
            {members.map((draft) => (
              <ListingRow
                key={draft.dossier.item.id}
                draft={draft}
                isOpen={draft === open}
                onOpen={() => setChosenId(draft.dossier.item.id)}
              />
            ))}
          </section>
        );
      })}
      {inFull.map((draft) => (
        <ListingCard key={draft.dossier.item.id} run={run} draft={draft} />
      ))}
    </>
  );
}

function ListingDetail({ run }: { run: Run }): VNode | null {
  const detail = detailOf(run);
  const drafts = useMemo(() => draftsOf(run), [run.report]);
  useEffect(() => followSettings(run), [listingSettings.value, run.state, run.id]);
  if (!detail) return null;
  const [first] = drafts;
  const waiting = detail.dossiers.filter(({ isAssembled }) => !isAssembled);
  return (
    <div class="listings">
      {detail.itemCount > 1 && first && <Queues key={run.id} run={run} drafts={drafts} />}
      {detail.itemCount === 1 && first && <ListingCard key={run.id} run={run} draft={first} />}
      {waiting.map(
        ({ item, plan }) =>
          plan && (
            <Disclosure
              key={item.id}
              summary={`Plan for ${item.name}`}
              defaultOpen={detail.itemCount === 1}
            >
              <ItemPlanView plan={plan} />
            </Disclosure>
          ),
      )}
      {first && (
        <p class="fine-print unprinted">
          {canRevise(run) ? 'Select a value to edit it.' : 'You can edit once the run has ended.'}{' '}
          The thresholds are in <SettingsLink section="listings" />.
        </p>
      )}
    </div>
  );
}

export const listingView: WorkflowView = {
  Detail: ListingDetail,
  costGroups: costGroupsByItem,
  exports: [
    { label: 'Listings as CSV', save: (run) => downloadListings(run, 'csv') },
    { label: 'Listings as Excel', save: (run) => downloadListings(run, 'xlsx') },
  ],
};
