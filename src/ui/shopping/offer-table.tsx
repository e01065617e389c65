import { ArrowDown, ArrowUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { percent } from '../../common/text';
import type { Offer, Product, ShoppingDetail } from '../../workflows/shopping/detail';
import { Badge } from '../kit';
import { Citation } from '../report/citation';

interface Column {
  readonly title: string;
  readonly compare: (a: Offer, b: Offer) => number;
  readonly show: (offer: Offer) => VNode | string;
}

const BUDGET_MARKS: Partial<Record<Offer['budget'], VNode>> = {
  over: <Badge tone="danger">Over budget</Badge>,
  'other currency': <Badge tooltip="It cannot be compared with the budget.">Other currency</Badge>,
};

const OFFER_COLUMNS: readonly Column[] = [
  {
    title: 'Price',
    compare: (a, b) =>
      a.price.currency.localeCompare(b.price.currency) || a.price.amount - b.price.amount,
    show: ({ evidence, priceAsWritten, budget }) => (
      <strong data-tooltip={evidence.quote} class={budget === 'over' ? 'over-budget' : undefined}>
        {priceAsWritten}
      </strong>
    ),
  },
  {
    title: 'Vendor',
    compare: (a, b) => a.vendor.localeCompare(b.vendor),
    show: (offer) => <Citation source={offer.source} />,
  },
  { title: 'Stock', compare: (a, b) => a.stock.localeCompare(b.stock), show: ({ stock }) => stock },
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

function ProductRow({
  product,
  isRecommended,
}: {
  product: Product;
  isRecommended: boolean;
}): VNode {
  const specs = [...new Set(product.offers.flatMap((offer) => offer.specs))];
  return (
    <tr>
      <th scope="row" dir="auto">
        {product.name} {isRecommended && <Badge tone="accent">Recommended</Badge>}
        {BUDGET_MARKS[product.offers[0].budget]}
        <p class="fine-print">{specs.join(' · ')}</p>
      </th>
      {OFFER_COLUMNS.map(({ title, show }) => (
        <td key={title}>
          {product.offers.map((offer) => (
            <div key={offer.vendor}>{show(offer)}</div>
          ))}
        </td>
      ))}
    </tr>
  );
}

/** One row for each product, sorted by its best offer. */
export function OfferTable({ detail }: { detail: ShoppingDetail }): VNode {
  const [sort, setSort] = useState<{ column: Column; sign: 1 | -1 } | null>(null);
  const products = sort
    ? detail.products.toSorted((a, b) => sort.sign * sort.column.compare(a.offers[0], b.offers[0]))
    : detail.products;
  const recommended = detail.recommendation?.offer;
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
        <tbody>
          {products.map((product) => {
            const [{ name, vendor }] = product.offers;
            const isRecommended = name === recommended?.name && vendor === recommended.vendor;
            return (
              <ProductRow
                key={`${name} ${vendor}`}
                product={product}
                isRecommended={isRecommended}
              />
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
