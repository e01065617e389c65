import { ArrowDown, ArrowUp } from 'lucide-preact';
import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { percent } from '../../../common/text';
import type { Run } from '../../../research/run';
import { Badge } from '../../../ui/kit';
import { idOf } from '../corrections';
import type { Offer, Product, ShoppingDetail } from '../detail';
import { OfferDialog } from './offer-dialog';
import { OfferBasis, OfferPrice, OfferStock } from './offer-parts';

interface Column {
  readonly title: string;
  readonly compare: (a: Offer, b: Offer) => number;
  readonly show: (offer: Offer) => VNode | string;
}

const OFFER_COLUMNS: readonly Column[] = [
  {
    title: 'Price',
    compare: (a, b) =>
      a.price.currency.localeCompare(b.price.currency) || a.price.amount - b.price.amount,
    show: (offer) => <OfferPrice offer={offer} />,
  },
  {
    title: 'Vendor',
    compare: (a, b) => a.vendor.localeCompare(b.vendor),
    show: ({ vendor }) => vendor,
  },
  {
    title: 'Stock',
    compare: (a, b) => a.stock.localeCompare(b.stock),
    show: (offer) => <OfferStock offer={offer} />,
  },
  {
    title: 'Confidence',
    compare: (a, b) => a.confidence - b.confidence,
    show: ({ confidence }) => percent(confidence),
  },
];

const PRODUCT_COLUMN: Column = {
  title: 'Product',
  compare: (a, b) => a.name.localeCompare(b.name),
  show: ({ name }) => name,
};

interface ProductRowsProps {
  run: Run;
  product: Product;
  recommended: Offer | undefined;
  onCorrect: (offer: Offer) => void;
}

/** Under each offer stand the sentences that it was read from. */
function ProductRows({ run, product, recommended, onCorrect }: ProductRowsProps): VNode {
  const { name, offers } = product;
  const isRecommended = recommended && idOf(recommended) === idOf(offers[0]);
  return (
    <tbody>
      {offers.map((offer, index) => (
        <Fragment key={idOf(offer)}>
          <tr>
            {index === 0 ? (
              <th scope="rowgroup" dir="auto">
                {name} {isRecommended && <Badge tone="accent">Recommended</Badge>}
              </th>
            ) : (
              <td class="muted">Also</td>
            )}
            {OFFER_COLUMNS.map(({ title, show }) => (
              <td key={title}>{show(offer)}</td>
            ))}
          </tr>
          <tr class="offer-basis">
            <td colSpan={OFFER_COLUMNS.length + 1}>
              <OfferBasis run={run} offer={offer} onCorrect={onCorrect} />
            </td>
          </tr>
        </Fragment>
      ))}
    </tbody>
  );
}

/** The products, sorted by their best offers. */
export function OfferTable({ run, detail }: { run: Run; detail: ShoppingDetail }): VNode {
  const [sort, setSort] = useState<{ column: Column; sign: 1 | -1 } | null>(null);
  const products = sort
    ? detail.products.toSorted((a, b) => sort.sign * sort.column.compare(a.offers[0], b.offers[0]))
    : detail.products;
  const [corrected, setCorrected] = useState<Offer | null>(null);
  const direction = sort?.sign === 1 ? 'ascending' : 'descending';
  const Arrow = sort?.sign === 1 ? ArrowUp : ArrowDown;
  return (
    <div class="offer-scroll">
      <table class="data-table offer-table" aria-label="Offers">
        <thead>
          <tr>
            {[PRODUCT_COLUMN, ...OFFER_COLUMNS].map((column) => {
              const isSorted = sort?.column === column;
              return (
                <th key={column.title} scope="col" aria-sort={isSorted ? direction : undefined}>
                  <button
                    type="button"
                    onClick={() => setSort({ column, sign: isSorted && sort.sign === 1 ? -1 : 1 })}
                  >
                    {column.title}
                    {isSorted && <Arrow size={12} aria-hidden />}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        {products.map((product) => (
          <ProductRows
            key={idOf(product.offers[0])}
            run={run}
            product={product}
            recommended={detail.recommendation?.offer}
            onCorrect={setCorrected}
          />
        ))}
      </table>
      {corrected && <OfferDialog run={run} offer={corrected} onClose={() => setCorrected(null)} />}
    </div>
  );
}
