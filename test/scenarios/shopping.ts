// A stand-in that plays a model shopping for a laptop. The products and prices are made up.
import { behindRedirect, type Handler, type Script, type StandInRequest } from '../stand-in';
import { sentencesIn } from './selecting';

export const LAPTOP_GOAL = 'the cheapest RTX 4060 laptop under $900';

const GUIDE = { url: 'https://guide.example/laptops', title: 'Laptop buying guide' };
const FORUM = { url: 'https://forum.example/thread', title: 'Owners on cooling' };

const SHELVES: Record<string, [name: string, price: string, rest: string][]> = {
  'amazon.com': [
    ['Ardent Blaze 15 AB15-4060', '$849.99', 'in stock, with 16 GB of memory'],
    ['Borealis Nova 16', '$1,049.00', 'in stock'],
  ],
  'bestbuy.com': [
    ['Ardent Blaze 15 (AB15-4060) Gaming Laptop', '$829.00', 'in stock'],
    ['Quorvex Volt 14', '$779.00', 'sold out'],
  ],
  'newegg.com': [['Nimbral Arc 17', '$889.00', 'in stock']],
};

export function shelfOf(domain: string, url = `https://www.${domain}/item`): Script {
  const prose = (SHELVES[domain] ?? []).map(([name, price, rest]) => ({
    text: `- **${name}**: ${price}, ${rest}.\n`,
    sources: [{ url, title: `${domain} results` }],
  }));
  return prose.length > 0 ? { prose } : { text: 'No relevant information was found.' };
}

function visit(url: string): Script {
  const visits = [{ url, retrieved: true }];
  const domain = new URL(behindRedirect(url)).hostname.replace('www.', '');
  if (domain !== 'forum.example') return { ...shelfOf(domain, url), visits };
  return {
    prose: [
      { text: 'Avoid thin models, which overheat under load.', sources: [{ ...FORUM, url }] },
    ],
    visits,
  };
}

function nextAction({ prompt }: StandInRequest) {
  if (!prompt.includes('Searched: '))
    return { action: 'search', query: 'RTX 4060 laptop advice', reason: 'Nothing is known yet.' };
  if (!prompt.includes('### '))
    return { action: 'visit', result: 1, reason: 'Owners know the faults.' };
  return { action: 'done', reason: 'The intelligence is sufficient.' };
}

/** The numbers of the sentences that hold some words, between one pair of a prompt's tags. */
export function numbersWith({ prompt }: StandInRequest, words: string, tag = 'answer') {
  const [, body = ''] = new RegExp(`<${tag}>(.*)</${tag}>`, 's').exec(prompt) ?? [];
  return sentencesIn({ prompt: body }).flatMap(({ number, text }) =>
    text.includes(words) ? [number] : [],
  );
}

function offersIn(request: StandInRequest) {
  return Object.values(SHELVES)
    .flat()
    .flatMap(([name, price, rest]) =>
      numbersWith(request, `${name}:`).map((sentence) => {
        const [words] = rest.split(',');
        return {
          name,
          sentences: [sentence],
          price: { sentence, words: price },
          stock: { status: words === 'sold out' ? 'out of stock' : 'in stock', sentence, words },
          specs: (rest.match(/\d+ GB/g) ?? []).map((spec) => ({ sentence, words: spec })),
        };
      }),
    );
}

function insightsIn(request: StandInRequest) {
  const range = '$850 to $1,100';
  return {
    lookFor: numbersWith(request, 'Look for'),
    models: numbersWith(request, 'recommend'),
    warnings: numbersWith(request, 'overheat'),
    prices: numbersWith(request, range).map((sentence) => ({ sentence, words: range })),
  };
}

function comparison(request: StandInRequest) {
  const products = ['Nimbral', 'Ardent', 'Borealis', 'Quorvex'].map((make) => ({
    offers: numbersWith(request, make, 'offers'),
    advice: numbersWith(request, make, 'advice'),
  }));
  return { products, unsuitable: [] };
}

const ROLES: Record<string, (request: StandInRequest) => unknown> = {
  shopping_brief: () => ({
    product: 'RTX 4060 laptop',
    searchTerms: 'RTX 4060 laptop',
    budgetWords: 'under $900',
    budgetAmount: 900,
    priority: 'cheapest',
  }),
  shopping_action: nextAction,
  result_scores: () => ({
    scores: [
      { result: 1, score: 7 },
      { result: 2, score: 9 },
    ],
  }),
  shopping_insights: insightsIn,
  offers: (request) => ({ offers: offersIn(request) }),
  offer_comparison: comparison,
};

export const shoppingScenario: Handler = (request) => {
  const { kind, schemaName = '', readUrls, onlyDomains } = request;
  if (kind === 'structure') return { json: ROLES[schemaName]?.(request) ?? {} };
  if (kind === 'read') return visit(readUrls[0]);
  if (onlyDomains.length > 0) return shelfOf(onlyDomains[0]);
  return {
    prose: [
      { text: '- **Memory**: Look for 16 GB of memory.\n', sources: [GUIDE] },
      { text: '- **Prices**: These laptops usually cost $850 to $1,100.\n', sources: [GUIDE] },
      { text: '- **Ardent Blaze 15**: Owners recommend it.\n', sources: [FORUM] },
    ],
  };
};
