// @vitest-environment node
// Whatever the calls that select reply, only cited sentences stand beside citations.

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runAtOnce } from '../src/common/steps';
import { brandWorkflow } from '../src/features/brand/workflow';
import { columnWorkflow } from '../src/features/column/workflow';
import { deepWorkflow } from '../src/features/deep/workflow';
import { draftWorkflow } from '../src/features/draft/workflow';
import { enrichWorkflow } from '../src/features/enrich/workflow';
import { mattersWorkflow } from '../src/features/forecast/research/workflow';
import { simulate } from '../src/features/forecast/simulate';
import { listingWorkflow } from '../src/features/listing/workflow';
import { lookUpWorkflow } from '../src/features/papers/look-up';
import { searchWorkflow } from '../src/features/papers/search';
import { pricingWorkflow } from '../src/features/pricing/workflow';
import { idOfText } from '../src/features/quote/terms';
import { quoteWorkflow } from '../src/features/quote/workflow';
import { refreshWorkflow } from '../src/features/refresh/workflow';
import { LIMITS } from '../src/features/shopping/settings';
import { shoppingWorkflow } from '../src/features/shopping/workflow';
import { topicWorkflow } from '../src/features/topic/workflow';
import { withReply } from '../src/research/run-changes';
import { isDraft } from '../src/tree/drafted';
import { branchOf } from '../src/tree/walk';
import { chance } from './faults/faults';
import { anyAnswer, anyReply, POISON } from './scenarios/anything';
import { brandScenario } from './scenarios/brand';
import { BAKERY } from './scenarios/draft';
import { listingScenario } from './scenarios/listing';
import { NAMED_SPACING, SPACING } from './scenarios/papers';
import { planningScenario } from './scenarios/planning';
import { OVEN_EMAIL, ovenEmailScenario } from './scenarios/quotes';
import { sentencesIn } from './scenarios/selecting';
import { LAPTOP_GOAL, shoppingScenario } from './scenarios/shopping';
import { behindRedirect, type Passage } from './stand-in';
import { costing } from './support/cafe';
import { useListings } from './support/listings';
import { accept, planOf } from './support/plans';
import { requestFor, runFor } from './support/runs';
import { WORDINGS } from './support/wordings';

const { runs, inventory } = useListings();

const OLD = { url: 'https://old.example/', title: 'Old', domain: 'old.example', retrieved: '' };
const evidence = { value: '1 week', question: 'Lead time', quote: '', source: OLD, researched: '' };
const ovens = () =>
  planOf(['Ovens', '  Alder', '  Birch'], {
    Birch: { fields: { leadTime: '1 week' }, evidence: { leadTime: evidence } },
  });

const pricedOvens = () =>
  planOf(['Ovens', '  Alder', '  Birch'], { Alder: costing(900), Birch: costing(800) });

function extrasFor(workflow, tree) {
  if (workflow !== mattersWorkflow) return undefined;
  const settings = { today: '2026-12-25', staleAfterDays: 90, runs: 200 };
  return { forecast: runAtOnce(simulate(branchOf(tree, tree.rootId), settings)) };
}

/** Where `scenario` is absent, the answers are drawn at random too. */
const CASES = [
  { workflow: topicWorkflow, text: 'ovens', cases: 40 },
  { workflow: enrichWorkflow, text: '', selection: ['Alder'], cases: 30 },
  { workflow: deepWorkflow, text: 'ovens', cases: 6 },
  { workflow: columnWorkflow, text: 'cost', cases: 20 },
  { workflow: pricingWorkflow, text: '', cases: 20 },
  { workflow: mattersWorkflow, text: '', plan: pricedOvens, cases: 20 },
  { workflow: quoteWorkflow, text: OVEN_EMAIL, scenario: () => ovenEmailScenario, cases: 20 },
  { workflow: refreshWorkflow, text: '', cases: 20 },
  { workflow: shoppingWorkflow, text: LAPTOP_GOAL, scenario: () => shoppingScenario, cases: 10 },
  {
    workflow: brandWorkflow,
    text: 'Why did Nike salience increase in Q4 2025?',
    scenario: () => brandScenario,
    cases: 5,
  },
  {
    workflow: listingWorkflow,
    text: '',
    plan: inventory,
    selection: ['Surplus'],
    scenario: listingScenario,
    cases: 5,
  },
];

const pageOf = (url: string) => behindRedirect(url).replace(/[?&]utm_source=openai/g, '');

/** What the stand-in cited, kept apart from the code under test. */
class Cited {
  readonly #byPage = new Map<string, string[]>();
  /** How many texts were found beside a citation. */
  checked = 0;

  add(prose: readonly Passage[] = []) {
    for (const { text, sources = [] } of prose) {
      const sentences = text
        .replace(/^\s*- |\*\*/g, '')
        .trim()
        .split(/(?<=\.) (?=[A-Z])/);
      for (const source of sources) {
        const page = pageOf(typeof source === 'string' ? source : source.url);
        this.#byPage.set(page, [...(this.#byPage.get(page) ?? []), ...sentences]);
      }
    }
  }

  #sentencesOf(sources) {
    return sources.flatMap(({ url }) => this.#byPage.get(pageOf(url)) ?? []);
  }

  /** One whole sentence, which each of these sources is cited for. */
  expectSentence(text: string, sources) {
    for (const source of sources) {
      expect(this.#sentencesOf([source]), text).toContain(text.replace(/^\S+ — [\w ]+: /, ''));
      this.checked++;
    }
  }

  /** Nothing but whole sentences that are cited to one of these sources. */
  expectSentences(text: string, sources) {
    const sentences = this.#sentencesOf(sources).sort((a, b) => b.length - a.length);
    const rest = sentences.reduce((left, sentence) => left.replaceAll(sentence, ''), text);
    expect(rest.replace(/\S+ — (?:Price|Lead time): /g, '').trim(), text).toBe('');
    this.checked++;
  }
}

function* recordsIn(value: unknown) {
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield value;
  for (const part of Object.values(value)) yield* recordsIn(part);
}

/** Every finding, quotation and description in a report or a plan, wherever it is kept. */
function expectOnlyQuotes(stored: unknown, cited: Cited) {
  for (const record of recordsIn(stored)) {
    const { quote, source, marked, sources = [], name, doubt, ...rest } = record;
    if (quote && source) cited.expectSentence(quote, [source]);
    for (const condition of record.conditions ?? [])
      cited.expectSentence(condition, source ? [source] : sources);
    if (marked) expect(quote.slice(marked.start, marked.end).trim()).not.toBe('');
    if (sources.length === 0 || sources[0].url === OLD.url) continue;
    const sentence = rest.detail ?? rest.text ?? (rest.statement ? name : undefined);
    if (typeof sentence === 'string') cited.expectSentence(sentence, sources);
    if (rest.description && !rest.photos) cited.expectSentences(rest.description, sources);
    const { description, notes, topic, summary, fields, badges } = rest;
    const shown = [
      !doubt?.includes(POISON) && [name, topic],
      description,
      notes,
      summary,
      fields,
      badges,
    ];
    expect(JSON.stringify(shown)).not.toContain(POISON);
  }
}

/** These have no call that selects: an index's record is all that they read. */
const INDEXED = [{ workflow: searchWorkflow }, { workflow: lookUpWorkflow }];

it('covers every workflow', () => {
  expect(
    new Set([...CASES, ...INDEXED, { workflow: draftWorkflow }].map(({ workflow }) => workflow)),
  ).toEqual(new Set(WORDINGS.workflows.map(({ steps }) => steps())));
});

it.each(CASES)('$workflow.id', { timeout: 180_000 }, async (given) => {
  const { workflow, text, plan = ovens, selection = [], scenario, cases } = given;
  let checked = 0;
  const accounts = fc.constantFrom('gemini', 'openai', 'anthropic');
  const property = fc.asyncProperty(fc.nat(), accounts, async (seed, account) => {
    const cited = new Cited();
    if (workflow === quoteWorkflow) cited.add([{ text, sources: [idOfText(text)] }]);
    const usual = scenario?.() ?? planningScenario;
    runs.standIn.respond(async (request) => {
      const dice = chance(seed + request.prompt.length);
      const script =
        !scenario && request.kind === 'search' ? anyAnswer(dice) : await usual(request);
      cited.add(script.prose);
      const selects = request.kind === 'structure' && sentencesIn(request).length > 0;
      return selects ? anyReply(dice, request, script) : script;
    });
    const tree = plan();
    const start = runFor(
      workflow,
      requestFor(text, { tree, selection, extras: extrasFor(workflow, tree) }),
    );
    const input = { ...(start.input as object), limits: { ...LIMITS, pauseSeconds: [0, 0] } };
    let run = await runs.finish(workflow, { ...start, input }, [account]);
    if (run.question)
      run = await runs.finish(workflow, withReply(run, run.question.data), [account]);

    expect(run.report?.status, run.report?.message).not.toBe('failed');
    expectOnlyQuotes(run.report, cited);
    if (run.report?.proposal) {
      const { touched } = await accept(tree, run);
      expectOnlyQuotes(
        touched.map((id) => tree.get(id)),
        cited,
      );
    }
    checked += cited.checked;
  });
  await fc.assert(property, {
    numRuns: cases * Number(process.env.EFFORT ?? 1),
    endOnFailure: true,
  });
  expect(checked).toBeGreaterThan(cases / 2);
});

it.each(INDEXED)('$workflow.id gives the abstract word for word', async ({ workflow }) => {
  const word = fc.constantFrom('the', 'gap', 'The', '5%', 'constructor', '__proto__', '12', 'é');
  const property = fc.asyncProperty(fc.array(word, { minLength: 1 }), async (words) => {
    const abstract = `${words.join(' ')}.`;
    runs.standIn.respond({ works: [{ ...SPACING, abstract }] });
    const tree = planOf(['Read', '  Paper'], {
      Paper: { description: `${NAMED_SPACING.name}. ${NAMED_SPACING.description}` },
    });
    const start = runFor(workflow, requestFor('gaps', { tree, selection: ['Paper'] }));
    const { report } = await runs.finish(workflow, start);
    expect(report.sections[0].findings[0].detail).toBe(abstract);
    expect(report.proposal.suggestions[0].description).toBe(abstract);
  });
  await fc.assert(property, { numRuns: 20 });
});

it('draft_plan gives no price and no citation, whatever the model writes', {
  timeout: 180_000,
}, async () => {
  const invented = fc.constantFrom(
    ...['£7,777', '$7777 each', '(EUR 7777)', '7777–7778 GBP', 'costs 7777.', '[7777]'],
    ...['https://zz.example/a', 'www.zz.example', 'zz.co.uk', '([Oven](https://zz.example/))'],
  );
  const word = fc.oneof(fc.constantFrom('Oven', 'Oven.', '2', 'weeks', '__proto__', '-'), invented);
  const text = fc.array(word, { maxLength: 4 }).map((words) => words.join(' '));
  const link = fc.oneof(fc.nat(5).map(String), text);
  const unasked = { cost: fc.constant(7777), sources: fc.constant(['https://zz.example/']) };
  const values = { description: text, quantity: text, duration: text };
  const row = fc.record({ id: link, after: link, phase: text, name: text, ...values, ...unasked });
  const rows = fc.array(row, { minLength: 1, maxLength: 6 });
  const reply = fc.record({ name: text, place: text, currency: text, rows });
  const accounts = fc.constantFrom('gemini', 'openai', 'anthropic');
  const property = fc.asyncProperty(reply, accounts, async (json, account) => {
    runs.standIn.respond({ prose: [{ text: JSON.stringify(json) }] });
    const tree = planOf([]);
    const start = runFor(draftWorkflow, requestFor(BAKERY, { tree }));
    const run = await runs.finish(draftWorkflow, start, [account]);
    expect(run.report.counts[1]).toMatch(new RegExp(`^${json.rows.length} row`));
    await accept(tree, run);
    const nodes = branchOf(tree, tree.rootId);
    const shown = nodes.map(({ name, description, fields, project }) => [
      name,
      description,
      fields,
      project,
    ]);
    expect(JSON.stringify([run.report, shown])).not.toMatch(/7,?77[78]|zz\.|"cost"/);
    expect(nodes.flatMap(({ sources, evidence }) => evidence ?? sources)).toEqual([]);
    expect(nodes.slice(1).every(isDraft)).toBe(true);
  });
  await fc.assert(property, { numRuns: 40 * Number(process.env.EFFORT ?? 1) });
});
