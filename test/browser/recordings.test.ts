import { expect, it } from 'vitest';
import { research, useResearchPage } from '../support/research-page';
import { describeShared, readSharedJson } from '../support/shared-data';

const { standIn, openPlan } = useResearchPage();

const ENDINGS: [RegExp, string, RegExp][] = [
  [/max-tokens|mid-stream/, 'partial', /cut off/],
  [/bad-key/, 'failed', /rejected the API key/],
  [/insufficient-quota/, 'failed', /no credit/],
  [/rate-limit/, 'failed', /tokens per min/],
  [/model\.|model-not-found/, 'failed', /does not offer this model/],
  [/temperature/, 'failed', /refused the request/],
  [/safety|recitation/, 'failed', /blocked/],
];

describeShared('real recordings in the built page', 'recordings/index.json', () => {
  it.each(['gemini', 'openai', 'anthropic'] as const)('%s', async (vendor) => {
    const page = await openPlan(vendor);
    const recordings = readSharedJson('recordings/index.json').files.filter(
      ({ file }) => file.startsWith(vendor) && !file.includes('models-list'),
    );
    for (const { file, cited = [] } of recordings) {
      let calls = 0;
      standIn.respond(({ kind }) => {
        if (kind === 'models') return {};
        return { recording: file, splitSeed: ++calls };
      });
      // This one asks for a wait of 48 seconds.
      if (file.includes('retry-info')) {
        const finished = research(page, file);
        await page
          .getByText(/Rate limit reached/)
          .first()
          .waitFor();
        await page.getByRole('button', { name: 'Cancel', exact: true }).first().click();
        expect((await finished).message).toContain('Cancelled');
        continue;
      }
      const { status, message = '', findings, sources } = await research(page, file);
      const answered = cited.length > 0 ? ['complete', /^$/] : ['unsourced', /unsourced/];
      const [expected, words] = ENDINGS.find(([name]) => name.test(file))?.slice(1) ?? answered;
      expect.soft([status, message], file).toEqual([expected, expect.stringMatching(words)]);
      if (status !== 'complete') continue;
      const urls = sources.map(({ url }) => url);
      expect.soft(urls, file).toHaveLength(new Set(cited.map(({ url }) => url)).size);
      expect
        .soft(
          findings.some(({ source }) => urls.includes(source)),
          file,
        )
        .toBe(true);
    }
  });
});
