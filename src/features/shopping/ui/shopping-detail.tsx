import type { VNode } from 'preact';
import type { App } from '../../../app/app';
import type { RunParts } from '../../../app/feature';
import { formatMoney } from '../../../fields/money';
import type { Run } from '../../../research/run';
import { Badge, Button, Disclosure, type Tone } from '../../../ui/kit';
import { type PlottedPrice, PricePlot } from '../../../ui/report/price-plot';
import { Doubt } from '../../../ui/report/report-body';
import { useApp } from '../../../ui/use-app';
import { idOf } from '../corrections';
import type { ShoppingDetail, VendorVisit } from '../detail';
import { priceSentencesOf } from '../intelligence';
import { doubtOf } from '../products';
import { findPricesFor, shoppingDetailOf } from './find-prices';
import { QuotedSentence } from './offer-parts';
import { OfferTable } from './offer-table';
import { Advice, ShoppingGist } from './recommendation';
import { Terms } from './terms';
import './shopping.css';
import { download, fileNameFor } from '../../../app/download';
import { shoppingData } from '../data-export';

const VISITS: Record<VendorVisit['outcome'], { tone: Tone; words: string }> = {
  read: { tone: 'accent', words: 'page read' },
  searched: { tone: 'info', words: 'site searched' },
  failed: { tone: 'danger', words: 'failed' },
};

function OfferPlot({ detail }: { detail: ShoppingDetail }): VNode | null {
  const { products, currency, budget, budgetItems = 1, assessment, recommendation } = detail;
  const format = (amount: number): string => formatMoney({ amount, currency });
  const prices = products
    .flatMap(({ offers }) => offers)
    .filter((offer) => offer.price.currency === currency && !offer.price.per && !doubtOf(offer))
    .map((offer): PlottedPrice => {
      const { name, vendor, price, budget: standing } = offer;
      const isRecommended = recommendation && idOf(offer) === idOf(recommendation.offer);
      const plain = standing === 'over' ? 'danger' : 'neutral';
      return {
        amount: price.amount,
        label: `${name}, ${format(price.amount)} at ${vendor}`,
        tone: isRecommended ? 'accent' : plain,
      };
    });
  if (prices.length === 0 || !assessment) return null;
  const { expected, verdict, reason } = assessment;
  const most = budget && Math.round((budget.amount * 100) / budgetItems) / 100;
  const each = budgetItems > 1 ? ' each' : '';
  return (
    <section class="report-section">
      <h4>{verdict}</h4>
      <p>{reason}</p>
      <PricePlot
        prices={prices}
        format={format}
        band={expected ? { ...expected, label: 'Expected range' } : undefined}
        line={most ? { amount: most, label: `Budget ${format(most)}${each}` } : undefined}
      />
      <div class="offer-sentences">
        {priceSentencesOf(detail.intelligence).map((sentence, index) => (
          <div key={index}>
            <QuotedSentence {...sentence} />
            {sentence.doubt && <Doubt>{sentence.doubt}</Doubt>}
          </div>
        ))}
      </div>
    </section>
  );
}

function Detail({ run }: { run: Run }): VNode | null {
  const app = useApp();
  const detail = shoppingDetailOf(run);
  if (!detail) return null;
  return (
    <>
      <Advice detail={detail} />
      <Terms run={run} detail={detail} />
      {detail.products.length > 0 && <OfferTable run={run} detail={detail} />}
      <OfferPlot detail={detail} />
      <div class="shopping-method">
        <p class="button-row">
          {detail.vendors.map(({ name, outcome }) => (
            <Badge key={name} tone={VISITS[outcome].tone}>
              {name}: {VISITS[outcome].words}
            </Badge>
          ))}
        </p>
        <p class="fine-print">{detail.reuse.text}</p>
        <div class="unprinted">
          <Disclosure summary="Research state">
            <pre class="research-state" dir="auto">
              {app.settings.hidingKeys(detail.stateDocument)}
            </pre>
          </Disclosure>
        </div>
      </div>
    </>
  );
}

function FreshLook({ run }: { run: Run }): VNode | null {
  const app = useApp();
  const extent = shoppingDetailOf(run)?.reuse.extent ?? 'none';
  if (extent === 'none') return null;
  return (
    <Button onClick={() => findPricesFor(app, run, { freshLook: true })}>Take a fresh look</Button>
  );
}

export const shoppingParts: RunParts = {
  Detail,
  CardGist: ShoppingGist,
  CardActions: FreshLook,
  exports: [
    { label: 'JSON', save: downloadShoppingData },
    { label: 'research_state.md', save: downloadResearchState },
  ],
};

function downloadResearchState(app: App, run: Run): void {
  const text = app.settings.hidingKeys(shoppingDetailOf(run)?.stateDocument ?? '');
  download(new Blob([text], { type: 'text/markdown' }), 'research_state.md');
}

function downloadShoppingData(app: App, run: Run): void {
  const detail = shoppingDetailOf(run);
  if (!run.report || !detail) return;
  const text = app.settings.hidingKeys(JSON.stringify(shoppingData(run.report, detail), null, 2));
  download(
    new Blob([text], { type: 'application/json' }),
    fileNameFor(app, app.settings.hidingKeys(run.title), 'json'),
  );
}
