import { marked } from 'marked';
import { expect, it } from 'vitest';
import { createRun } from '../../research/run-changes';
import { reportMarkdown } from './report-markdown';

const source = (url: string, title = 'Page') => ({
  url,
  title,
  domain: '',
  retrieved: '2026-12-25',
});

function markdownOf(report, options = {}) {
  const run = createRun({
    projectId: 'p',
    workflow: 'research',
    title: 'Cranes',
    input: {},
    options,
  });
  return reportMarkdown(run, {
    status: 'complete',
    summary: '',
    sections: [],
    sources: [],
    ...report,
  });
}

it('numbers each source once, and marks what has none or is in doubt', () => {
  const [a, b] = [source('https://a.example/'), source('https://b.example/x y')];
  const findings = [
    { topic: 'Hire', detail: '900 EUR a day.', sources: [b, a] },
    { topic: 'Permit', detail: 'Two weeks.', sources: [] },
    { topic: 'Fuel', detail: '40 EUR.', sources: [a], doubt: 'Not in the cited text' },
  ];
  const lines = markdownOf({ sources: [a], sections: [{ title: 'Costs', findings }] }).split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      '- **Hire**: 900 EUR a day.[^2][^1]',
      '- **Permit**: Two weeks. _(No source)_',
      '- **Fuel**: 40 EUR.[^1] _(Not in the cited text)_',
      '[^2]: [Page](<https://b.example/x%20y>), retrieved 2026-12-25',
    ]),
  );
});

it('says a topic once, and refers to the sources that no finding cites', () => {
  const [a, b] = [source('https://a.example/'), source('https://b.example/')];
  const findings = [
    { topic: 'Look for', detail: 'Look for 16 GB.', sources: [a] },
    { topic: 'Hire', detail: 'Hire: by the day.', sources: [a] },
    { topic: 'Hire', detail: 'Hired cranes.', sources: [a] },
  ];
  const markdown = markdownOf({ sources: [a, b], sections: [{ title: 'Tips', findings }] });
  expect(markdown).toContain(
    '- **Look for** 16 GB.[^1]\n- **Hire**: by the day.[^1]\n- **Hire**: Hired cranes.[^1]',
  );
  expect(markdown).toContain('## Sources\n\nAlso consulted:[^2]\n\n[^1]: ');
});

it('says that a result is partial or a sample', () => {
  const markdown = markdownOf({ status: 'partial', message: 'Cut off.' }, { provider: 'sample' });
  expect(markdown).toMatch(/^> Sample: a fictional.+\n\n> Cut off\.$/m);
});

it('keeps markup and script links as text', () => {
  const text = '<img src=x> ![a](b.png) [go](javascript:go())\n# Heading';
  const sources = [source('javascript:go()', text)];
  const sections = [{ title: text, findings: [{ topic: text, detail: text, sources }] }];
  const html = marked.parse(markdownOf({ summary: text, sections, gaps: [text] }));
  expect(html).not.toMatch(/<img|href="javascript|<h1>Heading/);
});
