import { expect, it } from 'vitest';
import { byParagraph } from '../scenarios/selecting';
import { outlineOf } from '../support/page';
import { button, research, useResearchPage } from '../support/research-page';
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
/** The second index does not list what its recordings cite. */
const CITES = /cited-text|preamble|pause-turn|commentary/;
const CONTINUATION = 'services/anthropic/pause-turn-2.sse';

function recordingsOf(vendor: string) {
  const filesIn = (folder: string) =>
    readSharedJson(`${folder}/index.json`).files.filter(
      ({ file }) => file.startsWith(`${vendor}/`) && !file.includes('models-list'),
    );
  return [
    ...filesIn('recordings').map(({ file, cited = [] }) => ({
      file,
      pages: new Set(cited.map(({ url }) => url)).size,
      cites: cited.length > 0,
    })),
    ...filesIn('services/recordings').map(({ file }) => ({
      file: `services/${file}`,
      cites: CITES.test(file) && vendor === 'anthropic',
    })),
  ];
}

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** An answer's letters and digits, without its links' addresses and its citation markers. */
const wordsOfAnswer = (answer: string) =>
  lettersOf(answer.replace(/\((?:\[[^\]]*\]\([^)]*\),? ?)+\)|\]\([^)]*\)|https?:\S+/g, ''));

const nodesIn = (node) => [node, ...node.children.flatMap(nodesIn)];

describeShared(
  'the main job on real recordings, in the built page',
  'services/recordings/index.json',
  () => {
    it.each(['gemini', 'openai', 'anthropic'] as const)(
      '%s',
      { timeout: 240_000 },
      async (vendor) => {
        const page = await openPlan(vendor);
        const planBefore = await outlineOf(page);
        for (const { file, pages, cites } of recordingsOf(vendor)) {
          let calls = 0;
          standIn.respond((sent) => {
            if (sent.kind === 'models') return {};
            if (sent.kind === 'structure') return byParagraph(sent);
            const isResent = sent.body.messages?.length > 1;
            return { recording: isResent ? CONTINUATION : file, splitSeed: ++calls };
          });
          // This one asks for a wait of 48 seconds.
          if (file.includes('retry-info')) {
            const finished = research(page, file);
            await page
              .getByText(/Rate limit reached/)
              .first()
              .waitFor();
            await button(page, 'Cancel').first().click();
            expect((await finished).message).toContain('Cancelled');
            continue;
          }
          const { status, message = '', answer, findings, sources } = await research(page, file);
          const answered = cites ? ['complete', /^$/] : ['unsourced', /unsourced/];
          const [expected, words] = ENDINGS.find(([name]) => name.test(file))?.slice(1) ?? answered;
          expect.soft([status, message], file).toEqual([expected, expect.stringMatching(words)]);
          if (status !== 'complete') continue;

          const urls = sources.map(({ url }) => url);
          if (pages) expect.soft(urls, file).toHaveLength(pages);
          expect.soft(findings.length, file).toBeGreaterThan(0);
          for (const { detail, source } of findings) {
            expect.soft(urls, file).toContain(source);
            // A table's cell comes with its headings.
            expect
              .soft(wordsOfAnswer(answer), file)
              .toContain(lettersOf(detail.replace(/^.* — .*?: /, '')));
          }
          await button(page, 'Add findings to tree').last().click();
          const citedNodes = async () =>
            nodesIn(await outlineOf(page)).filter((node) => node.sources.length > 0);
          await expect
            .poll(async () => (await citedNodes()).length, { message: file })
            .toBeGreaterThan(0);
          for (const node of await citedNodes())
            expect
              .soft(urls, file)
              .toEqual(expect.arrayContaining(node.sources.map(({ url }) => url)));
          await page.evaluate(() => window.treebeard.undo());
          expect(await outlineOf(page)).toEqual(planBefore);
        }
      },
    );
  },
);
