import { CheckCheck } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { App } from '../../../app/app';
import type { RunParts } from '../../../app/feature';
import { counted } from '../../../common/text';
import type { Run } from '../../../research/run';
import { Button, Disclosure } from '../../../ui/kit';
import { SettingsLink } from '../../../ui/settings/parts';
import { useApp } from '../../../ui/use-app';
import type { ListingDraft } from '../draft';
import { QUEUE_NAMES, QUEUES } from '../draft';
import { detailOf, draftsOf } from '../report';
import { costGroupsByItem } from './item-cost';
import { ItemPlanView } from './item-plan';
import { ListingCard, ListingRow } from './listing-card';
import { acceptReady, canRevise, followSettings } from './revise';
import { listingSettings } from './settings';
import './listing.css';
import { download, fileNameFor } from '../../../app/download';
import { writeTable } from '../../../formats/write';
import { listingTable } from '../table';

function AcceptReady({ run, count }: { run: Run; count: number }): VNode {
  const app = useApp();
  return (
    <Button
      small
      icon={CheckCheck}
      disabled={!canRevise(run)}
      onClick={() => acceptReady(app, run)}
    >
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
          <section key={queue} aria-label={QUEUE_NAMES[queue]}>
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
  const app = useApp();
  const detail = detailOf(run);
  const drafts = useMemo(() => draftsOf(run), [run.report]);
  useEffect(() => followSettings(app, run), [listingSettings(app).value, run.state, run.id]);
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

export const listingParts: RunParts = {
  Detail: ListingDetail,
  costGroups: costGroupsByItem,
  exports: [
    { label: 'Listings as CSV', save: (app, run) => downloadListings(app, run, 'csv') },
    { label: 'Listings as Excel', save: (app, run) => downloadListings(app, run, 'xlsx') },
  ],
};

async function downloadListings(app: App, run: Run, format: 'csv' | 'xlsx'): Promise<void> {
  const drafts = draftsOf(run);
  if (drafts.length === 0) app.toasts.show('No listing has been drafted yet.');
  else
    download(await writeTable(listingTable(drafts), format), fileNameFor(app, run.title, format));
}
