import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { planningScenario, questionOf } from '../scenarios/planning';
import { connect, createGate } from '../stand-in';
import { reload, saved } from '../support/page';
import { ask, button, select, toast, useResearchPage } from '../support/research-page';
import { storedRecords } from '../support/stored';

const { openPlan, openTab, standIn, searches } = useResearchPage();

const INTERRUPTED = 'That question was interrupted';
const ANSWER = { json: { answer: 'The press is the risk.', edits: [] } };

async function reloadWithKey(page: Page) {
  await reload(page);
  await connect(page, standIn, 'gemini');
}

async function deleteOpenProject(page: Page) {
  await page.getByRole('button', { name: /^Project:/ }).click();
  await page.getByRole('menuitem', { name: 'Delete project' }).click();
  await toast(page, 'Deleted').waitFor();
}

const stillOpen = () => standIn.requests.filter(({ endedAt }) => endedAt === undefined);

describe('a question about the plan', () => {
  async function askAndHold(page: Page) {
    const gate = createGate();
    standIn.requests.length = 0;
    standIn.respond({ ...ANSWER, gate });
    await ask(page, 'ask_tree: which part is the riskiest?');
    await page.getByText('Reading the plan…').waitFor();
    await expect.poll(() => stillOpen().length).toBe(1);
    return gate.release;
  }

  it('says that a reload interrupted it, and can be asked again', async () => {
    const page = await openPlan();
    await askAndHold(page);
    await reloadWithKey(page);
    await page.getByText(INTERRUPTED).waitFor();
    expect(await page.getByRole('log').innerText()).not.toMatch(/Reading the plan|Stop/);
    standIn.respond(ANSWER);
    await button(page, 'Try again').click();
    await page.getByText('The press is the risk.').waitFor();
    expect(standIn.requests.at(-1).prompt).toContain('which part is the riskiest?');
  });

  it('is left to the tab that is answering, until that tab closes', async () => {
    const page = await openPlan();
    const answer = await askAndHold(page);
    await saved(page);
    const other = await openTab(page.context());
    await button(other, 'Stop').click();
    await other.getByText('Another tab is answering').waitFor();
    answer();
    await other.getByText('The press is the risk.').waitFor();
    expect(await storedRecords(other)).not.toContain(INTERRUPTED);

    await askAndHold(page);
    await other.getByText('Reading the plan…').waitFor();
    await page.close();
    await other.getByText(INTERRUPTED).waitFor();
  });

  it('stops when its project is deleted', async () => {
    const page = await openPlan();
    await askAndHold(page);
    await deleteOpenProject(page);
    await expect.poll(stillOpen).toEqual([]);
    await page.getByRole('button', { name: /^Undo: / }).click();
    await page.getByText(INTERRUPTED).waitFor();
  });
});

describe('a plan that waits for Start', () => {
  it('keeps edited sub-questions over a reload', async () => {
    const page = await openPlan();
    standIn.respond(planningScenario);
    await ask(page, 'deep_research:battery storage');
    const last = page.getByRole('textbox', { name: 'Question 6' });
    await last.fill('Who cells?');
    for (const _ of ' cells?') await page.keyboard.press('ArrowLeft');
    await page.keyboard.type(' recycles');
    await page.keyboard.press('Enter');
    await page.keyboard.type('Who audits sites?');
    await reloadWithKey(page);
    await page.getByText('5 searches').waitFor();
    await button(page, 'Start research').click();
    await expect
      .poll(() => searches().map(questionOf))
      .toEqual(expect.arrayContaining(['Who recycles cells?', 'Who audits sites?']));
  });

  it("keeps unticked rows and a column's type over a reload", async () => {
    const page = await openPlan();
    standIn.respond(planningScenario);
    await select(page, 'machines');
    await ask(page, 'research_column:Is it made in Europe?');
    const type = page.getByLabel('Type of answer');
    const suggested = await type.inputValue();
    const [chosen] = await type.selectOption({ label: 'Number' });
    expect(chosen).not.toBe(suggested);
    await page.getByRole('checkbox', { name: /Quorvex P40/ }).uncheck();
    await reloadWithKey(page);
    expect(await type.inputValue()).toBe(chosen);
    await button(page, 'Start research').click();
    await page.locator('.run-card[data-state=finished]').waitFor();
    expect(searches().map(questionOf)).toEqual(['Bench lathe: Is it made in Europe?']);
  });
});

it.each(['this', 'another'])('stops the runs of a project that %s tab deletes', async (tab) => {
  const page = await openPlan();
  const gate = createGate();
  standIn.respond(async (request) => ({
    ...(await planningScenario(request)),
    ...(request.kind === 'search' && !questionOf(request).includes('chemistries') && { gate }),
  }));
  await ask(page, 'deep_research:battery storage');
  await button(page, 'Start research').click();
  await page.getByText('1 of 4 steps').or(page.getByText('2 of 5 steps')).first().waitFor();
  await expect.poll(() => stillOpen().length).toBe(3);
  const stored = await storedRecords(page);
  const sent = standIn.requests.length;

  await deleteOpenProject(tab === 'this' ? page : await openTab(page.context()));
  await expect.poll(stillOpen).toEqual([]);
  gate.release();
  await page.getByRole('button', { name: /^Project: Untitled/ }).waitFor();
  expect(await page.getByRole('button', { name: /running|to review|View results/ }).count()).toBe(
    0,
  );
  expect(await storedRecords(page)).toBe(stored);

  await page.getByRole('button', { name: /^Undo: / }).click();
  await button(page, 'Resume').waitFor();
  expect(standIn.requests).toHaveLength(sent);
  await button(page, 'Resume').click();
  await page.getByText('Research complete').first().waitFor();
  expect(searches().filter((one) => questionOf(one).includes('chemistries'))).toHaveLength(1);
});
