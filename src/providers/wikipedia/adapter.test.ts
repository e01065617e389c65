// @vitest-environment node
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { type StandIn, startStandIn } from '../../../test/stand-in';
import { ask } from '../../../test/support/ask-provider';
import { searchesFor } from './keywords';

describe('keywords', () => {
  it.each([
    ['Research competitors to Notion', 'de-DE', 'en', 'competitors notion'],
    ['What is a "string inverter"?', 'en-GB', 'en', 'string inverter'],
    ['¿Cuánto cuesta alquilar una grúa en Sevilla?', 'en', 'es', 'cuesta alquilar grúa sevilla'],
    ['Kosten für Kran', 'en', 'de', 'kosten kran'],
    ['Wechselrichter', 'de-AT', 'de', 'wechselrichter'],
    ['Rio de Janeiro', 'en-US', 'en', 'rio de janeiro'],
    ['東京の人口は', 'en', 'ja', '東京 人口'],
    ['Что такое инвертор?', 'en', 'ru', 'инвертор'],
    ['insource:/a/ -crane*', '', 'en', 'insource crane'],
    ['The Who', 'en', 'en', 'the who'],
  ])('%s', (question, browser, language, terms) => {
    expect(searchesFor(question, browser)[0]).toEqual({ language, terms });
  });

  it('ends with the English edition, and has nothing to try without words', () => {
    expect(searchesFor('photovoltaics', 'fr').map(({ language }) => language)).toEqual([
      'fr',
      'en',
    ]);
    expect(searchesFor('?! 🏗️', 'en')).toEqual([]);
  });
});

describe('searching', () => {
  let standIn: StandIn;
  beforeEach(async () => {
    standIn = await startStandIn();
  });
  afterEach(() => standIn.close());

  const article = (title: string, text: string) => ({
    text,
    sources: [{ url: `https://wiki.example/wiki/${title}`, title }],
  });

  it('cites each intro, in order of relevance', async () => {
    standIn.respond({
      prose: [article('Crane', 'It lifts.\nIt turns.'), article('Hoist', 'It pulls.')],
    });
    const { answer, claims } = await ask(standIn, 'wikipedia');
    expect(claims).toEqual([
      ['**Crane**: It lifts. It turns.', 'wiki.example'],
      ['**Hoist**: It pulls.', 'wiki.example'],
    ]);
    expect(answer.text).toBe(claims.map(([text]) => text).join('\n\n'));
    expect(standIn.requests).toMatchObject([{ prompt: 'crane hire cost', key: '' }]);
    expect(standIn.requests[0].url).toContain('origin=*');
  });

  it('names itself, and cuts an intro at its own fourth sentence', async () => {
    const four = 'It lifts. It turns. It stands. Dr. Ames built it for approx. 5 people.';
    standIn.respond({ prose: [article('Crane', `${four} It fell.`)] });
    expect((await ask(standIn, 'wikipedia')).answer.text).toBe(`**Crane**: ${four}`);
    expect(standIn.requests[0].url).not.toContain('exsentences');
    expect(standIn.requests[0].headers['api-user-agent']).toMatch(/^Treebeard\//);
  });

  it('loosens the terms until there is nothing left to try', async () => {
    standIn.respond({});
    const { answer, failure } = await ask(standIn, 'wikipedia');
    const tried = ['crane hire cost', 'crane hire', 'crane OR hire OR cost'];
    expect(standIn.requests.map(({ prompt }) => prompt)).toEqual(tried);
    expect(answer).toMatchObject({ text: '', searched: true, queries: tried });
    expect(failure).toBeUndefined();
  });

  it('leaves out disambiguation pages and articles with no intro', async () => {
    const page = { fullurl: 'https://wiki.example/a', extract: 'Words.' };
    const pages = [
      { ...page, title: 'Crane', pageprops: { disambiguation: '' } },
      { ...page, title: 'List', extract: '' },
      { ...page, title: 'Hoist' },
    ];
    standIn.respond({ raw: { body: JSON.stringify({ query: { pages } }) } });
    expect((await ask(standIn, 'wikipedia')).answer.text).toBe('**Hoist**: Words.');
  });

  it.each([
    [{ error: 'rate-limit' }, 'rate-limit'],
    [{ error: 'overloaded' }, 'overloaded'],
    [{ error: 'bad-request' }, 'bad-request'],
    [{ raw: { status: 403, body: 'Too many visits.' } }, 'bad-request'],
    [{ dropAt: 0.5 }, 'cut-off'],
  ] as const)('names the failure %j', async (script, kind) => {
    standIn.respond(script);
    expect((await ask(standIn, 'wikipedia')).failure?.kind).toBe(kind);
    expect(standIn.requests).toHaveLength(1);
  });
});
