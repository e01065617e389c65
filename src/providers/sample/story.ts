// The sample's story: a drafted bakery, and an offer for each of its rows. All of it is made up.
import story from './story.json';

export const SAMPLE_SENTENCE: string = story.sentence;

export interface Prose {
  readonly query: string;
  readonly passages: readonly { text: string; page?: { url: string; title: string } }[];
}

type Row = (typeof story.rows)[number];

/** Every offer's sentence says that it is fiction, since it is quoted wherever its price goes. */
function sentenceOf({ name, offer: { vendor, price, leadTime } }: Row): string {
  const wait = leadTime ? `, with a lead time of ${leadTime}` : '';
  return `${name} from the fictional ${vendor} costs ${price}${wait}.`;
}

export function offerFor(query: string): Prose | undefined {
  const row = story.rows.find(({ name }) => query.endsWith(` of ${name}`));
  if (!row) return undefined;
  const { vendor } = row.offer;
  const site = vendor.split(' ')[0]?.toLowerCase();
  const page = {
    url: `https://${site}.sample.example/prices`,
    title: `${vendor} price list (fictional)`,
  };
  return { query, passages: [{ text: sentenceOf(row), page }] };
}

/** What a model would reply to a call of this name, if the prompt is the story's. */
export function replyFor(call: string, prompt: string): object | undefined {
  if (call === 'plan_draft' && prompt.includes(story.sentence))
    return { ...story.brief, rows: story.rows.map(({ offer: _offer, ...row }) => row) };
  const offer = story.rows.find((row) => prompt.includes(sentenceOf(row)))?.offer;
  if (call !== 'offers' || !offer) return undefined;
  const at = (words: string): object | null => (words ? { sentence: 1, words } : null);
  const { price, vendor, leadTime } = offer;
  return { offers: [{ price: at(price), vendor: at(vendor), leadTime: at(leadTime) }] };
}
