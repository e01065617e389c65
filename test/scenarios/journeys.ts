// A model that ignores the request to be brief: preambles, rival figures, tables and caveats.
import type { Handler, Passage } from '../stand-in';
import { questionOf } from './planning';
import { itemOf } from './quotes';
import { pointAt } from './selecting';

const page = (site: string, title: string) => [{ url: `https://${site}.example/p?id=7`, title }];

const OPENING = {
  text: 'Based on current listings (as of December 2026), here is what I could find. Prices and stock move quickly, so treat these as approx. figures.\n\n### Current offers\n\n',
};
const CLOSING = {
  text: '\n\n**Note:** Marketplace clones are often 30–50% cheaper, but quality varies (e.g. counterfeit parts).\n\nWould you like me to compare more suppliers, or check bulk discounts for 10+ units?',
};

const offerOf = (item: string): Passage[] => [
  OPENING,
  {
    text: `*   **Voltaria** lists the **${item}** at **21,50 €** each (IVA incl.), down from 24,90 € in October.`,
    sources: page('voltaria', 'Comprar online | Voltaria'),
  },
  {
    text: ' Voltaria ships it in 3–5 business days, and delivery is free above 60 €.\n',
    sources: page('voltaria', 'Comprar online | Voltaria'),
  },
  {
    text: '*   **Ohmsted** has a compatible part for $17.95 plus $12 shipping, on back order for 6 weeks.\n\n',
    sources: page('ohmsted', 'Ohmsted – Parts'),
  },
  {
    text: '| Shop | Pack | Price |\n|---|---|---|\n| Ohmsted | 5 pcs | $79.00 |\n| Partsbin | used | ~€9 |',
    sources: page('partsbin', 'Price history'),
  },
  CLOSING,
];

const leadTimeOf = (item: string): Passage[] => [
  OPENING,
  {
    text: `*   **Made to order:** The lead time for "${item}" is currently **14–18 weeks** from signed drawings, up from 8 weeks in 2024.`,
    sources: page('trade', 'Q4 lead time survey'),
  },
  {
    text: ' Stock sizes can ship in 5–10 days, and most carry a 10-year warranty.\n',
    sources: page('merchant', 'Delivery information'),
  },
  { text: '*   Allow a further 2–3 days on site, depending on the crew.' },
  CLOSING,
];

export const PARTS_QUOTE = `From: Sales <sales@ohmsted.example>
Date: 28 January 2027
Subject: RE: RE: parts for the robot

Hello,

Sorry for the wait. Prices in EUR, valid for 30 days:

Item                          Qty   Unit     Total
Arduino Pro Mini 328 5V       2     12.00    24.00
Bluetooth module HC-05        2     7.50     15.00
Shipping                      1     6.00     6.00
Total                                        45.00

Kind regards,
Ohmsted Components Ltd | Tel. 0113 496 0000`;

export const untidyScenario: Handler = (request) => {
  const at = (words: string) => pointAt(request, words);
  if (request.kind === 'search') {
    const [, field, item] = /^(.+?) of (.+)$/s.exec(questionOf(request)) ?? [];
    return { prose: field === 'Lead time' ? leadTimeOf(item) : offerOf(item) };
  }
  if (request.schemaName === 'value') return { json: { value: at('14–18 weeks') } };
  if (request.schemaName === 'offers') {
    const offers = [
      { price: at('21,50 €'), vendor: at('Voltaria'), leadTime: at('3–5 business days') },
      { price: at('$17.95'), vendor: at('Ohmsted'), leadTime: at('6 weeks') },
    ];
    return { json: { offers } };
  }
  const items = [
    ['Arduino Pro Mini', 'Arduino Pro Mini 328.*', '2', '12.00', '24.00'],
    ['Bluetooth module', 'Modulo Bluetooth HC-05', '2', '7.50', '15.00'],
  ].map(([name, row, quantity, unitPrice, lineTotal]) =>
    itemOf(request, name, { row, quantity, unitPrice, lineTotal }),
  );
  const shipping = itemOf(request, 'Shipping', { lineTotal: '6.00' });
  return { json: { items: [...items, shipping], totals: [at('45.00')] } };
};
