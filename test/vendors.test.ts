// @vitest-environment node
// The main journeys on every vendor, from the chat to the plan. test/browser/ plays each on one.
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { formatTotal } from '../src/estimate/total';
import { projectRecords } from '../src/storage/records';
import { planningScenario, questionOf } from './scenarios/planning';
import { LAPTOP_GOAL, shoppingScenario } from './scenarios/shopping';
import { createGate, type Script, STAND_IN_KEY, type StandInRequest } from './stand-in';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { fieldsOn, openBudget } from './support/budget-plan';
import { openFile, outlineOf, saved, say } from './support/page';
import {
  answering,
  namesUnder,
  nodeNamed,
  PLAN,
  QUESTION,
  research,
  select,
} from './support/research-page';

const { standIn, openApp } = useApp();
const sent = (kind: string) => standIn.requests.filter((request) => request.kind === kind);
const totalOf = (app, id: string) => formatTotal(app.project.value.totalOf(id));

describe.each(['gemini', 'openai', 'anthropic'] as const)('on %s', (vendor) => {
  async function openPlan() {
    const opened = await openApp(vendor);
    await openFile(opened.page, 'plan.json', PLAN);
    return opened;
  }

  it('takes a question to cited nodes, with no duplicate, in one undo step', async () => {
    const { app, page } = await openPlan();
    const before = await outlineOf(page);
    await select(page, 'machines');
    const gate = createGate();
    standIn.respond((request) => ({
      ...answering()(request),
      ...(request.kind === 'structure' && { gate }),
    }));
    const saying = say(page, QUESTION);

    await expect
      .poll(() => lastRun(app)?.steps[0]?.progress, { timeout: 20_000 })
      .toMatchObject({
        sourceCount: 3,
        queries: ['hydraulic press prices'],
        text: expect.stringContaining('Three presses are on sale.'),
      });
    gate.release();
    const { result } = await saying;
    expect(result.status).toBe('complete');
    expect(lastRun(app).report.sources.map(({ domain }) => domain)).toContain('belmark.example');
    expect(await outlineOf(page)).toEqual(before);

    expect(await acceptFindings(app)).toContain('2 added, 1 updated');
    expect(await namesUnder(page, 'Machines')).toEqual([
      'Quorvex P40',
      'Bench lathe',
      'Belmark H2',
      'Tessaly Compact',
    ]);
    const added = await nodeNamed(page, 'Belmark H2');
    expect([added.fields.cost, added.sources.length]).toEqual([5200, 1]);
    expect([(await nodeNamed(page, 'Quorvex P40')).fields.cost, totalOf(app, 'root')]).toEqual([
      3500,
      '$8,700',
    ]);
    window.treebeard.undo();
    expect(await outlineOf(page)).toEqual(before);
  });

  it('researches a column, and accepts it in one step', async () => {
    const { app, page } = await openApp(vendor);
    standIn.respond(planningScenario);
    await openBudget(page);
    await select(page, 'Site works');
    await say(page, 'research_column:cost');
    const { report } = await startPlan(app);
    expect([report.status, report.proposal.suggestions.length, report.gaps.length]).toEqual([
      'complete',
      2,
      1,
    ]);
    expect(report.gaps[0]).toContain('Building permit');
    expect(JSON.stringify(report.sections)).toContain('Drainage costs $12,000.');
    expect([sent('search').length, await fieldsOn(page, 'Drainage')]).toEqual([3, {}]);

    await acceptFindings(app);
    expect(totalOf(app, 'Site works')).toBe('$27,000');
    expect((await nodeNamed(page, 'Drainage')).sources).toHaveLength(1);
    window.treebeard.undo();
    expect([totalOf(app, 'Site works'), lastRun(app).review.accepted]).toEqual(['', undefined]);
  });

  it('researches a plan of questions into a subtree', async () => {
    const { app, page } = await openPlan();
    const before = await outlineOf(page);
    standIn.respond(planningScenario);
    await select(page, 'site');
    await say(page, 'deep_research:battery storage');
    expect([lastRun(app).question.searches, sent('search')]).toEqual([4, []]);

    const edited = JSON.stringify(lastRun(app).question.data).replace(
      'Which fire codes apply?',
      'Who audits sites?',
    );
    const { report } = await startPlan(app, JSON.parse(edited));
    expect(report.status).toBe('complete');
    expect(sent('search').map(questionOf)).toContain('Who audits sites?');
    expect(report.sections.map(({ title }) => title)).toContain('Where sources disagree');
    await acceptFindings(app);
    expect(await namesUnder(page, 'Battery storage')).toEqual(['Technology', 'Risk']);
    expect((await nodeNamed(page, 'Borealis Stack')).sources).toHaveLength(1);
    window.treebeard.undo();
    expect(await outlineOf(page)).toEqual(before);
  });

  it('hides a key that an error repeats', async () => {
    const { app, page } = await openPlan();
    const error = { code: 400, message: `Cannot route ${STAND_IN_KEY}` };
    standIn.respond({
      raw: { status: 400, contentType: 'application/json', body: JSON.stringify({ error }) },
    });
    const result = await research(page);
    expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining('route') });
    await saved(page);
    const stored = await projectRecords('run').listAll();
    expect(stored).toHaveLength(1);
    expect(JSON.stringify([result, stored, app.chat.thread.value])).not.toContain(STAND_IN_KEY);
  });

  describe('shopping', () => {
    const isVendorCall = ({ instructions }: StandInRequest) =>
      instructions.includes('products on sale');
    const learning = (kind: string) => sent(kind).filter((request) => !isVendorCall(request));
    const shop = (page) => say(page, `Find me ${LAPTOP_GOAL}`);
    const visitsOf = (app) =>
      lastRun(app).report.detail.vendors.map(({ name, outcome }) => `${name} ${outcome}`);

    function play(override: (request: StandInRequest) => Script | false = () => false) {
      standIn.requests.length = 0;
      standIn.respond((request) => override(request) || shoppingScenario(request));
    }

    /** Searches once, then visits the results in turn. `hostOf` says where each result lives. */
    function visitEverything(hostOf: (index: number) => string, visits: number) {
      let turn = 0;
      const prose = Array.from({ length: 10 }, (_, index) => ({
        text: `Advice ${index}.\n`,
        sources: [`https://${hostOf(index)}/${index}`],
      }));
      play((request) => {
        if (request.kind === 'search' && !isVendorCall(request)) return { prose };
        if (request.schemaName !== 'shopping_action') return false;
        if (turn > visits) return { json: { action: 'done' } };
        return {
          json:
            turn++ === 0 ? { action: 'search', query: 'q' } : { action: 'visit', result: turn - 1 },
        };
      });
    }

    it('runs both phases, lands alternatives, and skips the learning next time', async () => {
      const { app, page } = await openPlan();
      play();
      await select(page, 'lathe');
      await shop(page);
      const { recommendation, stateDocument } = lastRun(app).report.detail;
      expect(recommendation.offer.name).toContain('Ardent Blaze');
      expect(stateDocument).toContain('## Intelligence summary');
      expect(await acceptFindings(app)).toContain('5 added');
      // Laptops are no options for a lathe, so they get a group of their own.
      const [group, ...others] = await namesUnder(page, 'Bench lathe');
      expect([(await namesUnder(page, group)).length, others]).toEqual([4, []]);
      expect(await fieldsOn(page, 'Nimbral Arc 17')).toMatchObject({ cost: 889, vendor: 'Newegg' });
      expect(totalOf(app, 'lathe')).toBe('$779–$1,049');

      play();
      await shop(page);
      expect(learning('search')).toEqual([]);
      expect(lastRun(app).report.detail.reuse.text).toContain('skipped the learning phase');
    });

    it('searches a vendor whose page is blocked, and else gives what it learned', async () => {
      const { app, page } = await openPlan();
      const blocked = ({ readUrls: [url] }) => ({
        text: 'It costs $1.',
        visits: [{ url, retrieved: false }],
      });
      play((request) => request.kind === 'read' && isVendorCall(request) && blocked(request));
      await shop(page);
      expect(visitsOf(app)).toContain('Amazon searched');

      play(
        (request) =>
          isVendorCall(request) && (request.kind === 'read' ? blocked(request) : { text: '' }),
      );
      const { text } = await shop(page);
      expect(text).toContain("Could not find products with prices. Here's what I learned instead:");
      expect(visitsOf(app)).toContain('Newegg failed');
      expect(JSON.stringify(lastRun(app).report.sections)).toContain('Look for 16 GB of memory.');
    });

    it('holds the planner to two searches and eight visits', async () => {
      const { page } = await openPlan();
      let turn = 0;
      play(
        ({ schemaName }) =>
          schemaName === 'shopping_action' && {
            json: { action: 'search', query: `laptop ${turn++}` },
          },
      );
      await shop(page);
      expect(learning('search')).toHaveLength(2);

      visitEverything((index) => `site${index}.example`, 10);
      await page.evaluate(() => window.treebeard.say('shop:a laptop, with a fresh look'));
      expect(learning('read')).toHaveLength(8);
    });

    it('pauses between visits to one site', async () => {
      const { page } = await openPlan();
      visitEverything(() => 'one.example', 2);
      await shop(page);
      const [first, second] = learning('read');
      expect(second.startedAt - first.startedAt).toBeGreaterThanOrEqual(4000);
    });

    it('keeps 4,000 tokens of a page, and stops learning after 120 seconds', async () => {
      const { page } = await openPlan();
      play(({ readUrls: [url], instructions }) => {
        if (!instructions.includes('Read the page')) return false;
        const prose = [
          ...Array(100).fill(`${'Many words here, '.repeat(12)}and more.\n`),
          'The very end.',
        ].map((text) => ({ text, sources: [url] }));
        return { prose, deltaLength: 4000, visits: [{ url, retrieved: true }] };
      });
      await shop(page);
      const extraction = learning('structure').find(({ prompt }) => prompt.includes('Many words'));
      expect(extraction?.prompt).not.toContain('very end');

      let turns = 0;
      const { now } = Date;
      const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + turns * 61_000);
      onTestFinished(() => clock.mockRestore());
      standIn.requests.length = 0;
      standIn.respond((request) => {
        // Each of the planner's turns takes over a minute.
        if (request.schemaName === 'shopping_action') turns++;
        return shoppingScenario(request);
      });
      await page.evaluate(() => window.treebeard.say('shop:a laptop, with a fresh look'));
      expect([turns, learning('search').length, learning('read').length]).toEqual([2, 1, 0]);
      expect(standIn.requests.filter(isVendorCall)).toHaveLength(3);
    });
  });
});
