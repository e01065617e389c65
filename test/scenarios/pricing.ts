import type { Handler } from '../stand-in';
import { cited } from './answers';
import { pointAt } from './selecting';

const OFFER = cited(`Here is what I found:

* ⟦quorvex|**Quorvex** lists it at $4,200, with delivery in 6 weeks.⟧
* Prices vary by region, so ask for a quote.`);

/** The same offer for every row, whether a price or a whole offer is asked for. */
export const pricingScenario: Handler = (request) => {
  if (request.kind !== 'structure') return OFFER;
  // A fault may have changed the answer that this call reads.
  if (!request.prompt.includes('in 6 weeks')) return { json: { offers: [], value: null } };
  const [price, vendor, leadTime] = ['$4,200', 'Quorvex', '6 weeks'].map((words) =>
    pointAt(request, words),
  );
  return {
    json:
      request.schemaName === 'offers'
        ? { offers: [{ price, vendor, leadTime }] }
        : { value: price },
  };
};
