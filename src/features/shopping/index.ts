import type { Feature } from '../../app/feature';
import { anyOf, anywhere } from '../../assistant/wording/phrase';
import { plain } from '../../assistant/wording/words';
import defer * as offer from './ui/find-prices';
import defer * as report from './ui/shopping-detail';
import defer * as settings from './ui/shopping-settings';
import defer * as steps from './workflow';

const SHOPPING = anywhere(
  anyOf(`^find me, ^(buy|purchase), (to|should i|can i|can we|do i) buy, buying an?, cheapest,
    (best|lowest) (prices?|deals?), shop(ping)? for, price of, compare (the )?prices, deals on,
    ^(find|get|check) (the )?prices? (for|of|on)`),
);
const NO_PRODUCT = anywhere(
  anyOf(`info, information, facts, details, data, news, articles?, papers?, studies, sources,
    statistics, examples?, research, competitors?, suppliers?, vendors?, contractors?, companies,
    (way|time|place|country|city|method)s? to, history, stocks?$, shares?, bitcoin, inflation,
    price of (gold|silver|oil|crude|gas|copper|alumini?um|cement|steel|lithium|electricity|carbon|wheat|lumber)( in .*| today| per .*)?$,
    ^(who|why|when), (did|was|were)`),
);

export const shopping: Feature = {
  workflow: {
    id: 'shop',
    title: 'Find prices',
    description: 'Learns what to buy, then compares offers from several vendors.',
    argument: 'goal',
    onNode: true,
    long: true,
    intent: 'shopping',
    takes: (question) => SHOPPING.test(plain(question)) && !NO_PRODUCT.test(plain(question)),
    steps: () => steps.shoppingWorkflow,
    parts: () => report.shoppingParts,
  },
  searchActions: () => offer.FindPrices,
  settingsPage: { id: 'shopping', title: 'Shopping', content: () => settings.ShoppingSettings },
};
