import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Run } from '../../../research/run';
import { useCapped } from '../../../ui/kit';
import { idOf } from '../corrections';
import type { Offer, Product, ShoppingDetail } from '../detail';
import { outcomeOf } from '../report';
import { shoppingDetailOf } from './find-prices';
import { OfferDialog } from './offer-dialog';
import { OfferBasis, OfferPrice, OfferStock, QuotedSentence } from './offer-parts';
import { Terms } from './terms';

const PRODUCTS_ON_CARD = 3;

/** What the sources say of the recommended product, in their own sentences. */
export function Advice({ detail }: { detail: ShoppingDetail }): VNode | null {
  const advice = detail.recommendation?.advice ?? [];
  if (advice.length === 0) return null;
  return (
    <div class="offer-sentences">
      {advice.map((sentence, index) => (
        <QuotedSentence key={index} {...sentence} />
      ))}
    </div>
  );
}

interface CardOfferProps {
  run: Run;
  product: Product;
  onCorrect: (offer: Offer) => void;
}

function CardOffer({ run, product, onCorrect }: CardOfferProps): VNode {
  const [offer] = product.offers;
  return (
    <li>
      <p dir="auto">
        {product.name}: <OfferPrice offer={offer} /> at {offer.vendor}
        {offer.stock === 'in stock' && (
          <>
            , <OfferStock offer={offer} />
          </>
        )}
      </p>
      <OfferBasis run={run} offer={offer} onCorrect={onCorrect} />
    </li>
  );
}

/** The card leads with the recommendation, and shows the prices that its button would add. */
export function ShoppingGist({ run }: { run: Run }): VNode | null {
  const detail = shoppingDetailOf(run);
  const lead = detail?.recommendation?.offer;
  const isLead = ({ offers: [best] }: Product): boolean =>
    lead !== undefined && idOf(best) === idOf(lead);
  const products = (detail?.products ?? []).toSorted(
    (a, b) => Number(isLead(b)) - Number(isLead(a)),
  );
  const [shown, more] = useCapped(products, PRODUCTS_ON_CARD);
  const [corrected, setCorrected] = useState<Offer | null>(null);
  if (!detail || run.state !== 'finished' || products.length === 0) return null;
  const { headline, reason } = outcomeOf(detail);
  return (
    <>
      <p dir="auto">
        <strong>{headline}</strong> {reason}
      </p>
      <Advice detail={detail} />
      <Terms run={run} detail={detail} />
      <ul class="shopping-gist" aria-label="Offers found">
        {shown.map((product) => (
          <CardOffer
            key={idOf(product.offers[0])}
            run={run}
            product={product}
            onCorrect={setCorrected}
          />
        ))}
      </ul>
      {more}
      {corrected && <OfferDialog run={run} offer={corrected} onClose={() => setCorrected(null)} />}
    </>
  );
}
