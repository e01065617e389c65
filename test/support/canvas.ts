import type { Page } from 'playwright-core';

export const surface = (page: Page) => page.getByRole('application', { name: 'Plan canvas' });

export const cardsOf = (page: Page) => page.evaluate(() => window.treebeard.canvasCards());

export async function showCanvas(page: Page) {
  await page.getByRole('radio', { name: 'Canvas' }).click();
  await surface(page).waitFor();
  return cardsOf(page);
}

export async function cardNamed(page: Page, name: string) {
  const card = (await cardsOf(page)).find((candidate) => candidate.name === name);
  if (!card) throw new Error(`No card is named "${name}".`);
  return card;
}

/** A point on a card, `down` of the way from its top to its bottom. */
export async function pointOn(page: Page, name: string, down = 0.5): Promise<[number, number]> {
  const { x, y, width, height } = await cardNamed(page, name);
  return [x + width / 2, y + height * down];
}

export async function overlappingCards(page: Page) {
  const cards = await cardsOf(page);
  const meet = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return cards.flatMap((a, at) =>
    cards.slice(0, at).flatMap((b) => (meet(a, b) ? [`${a.name} / ${b.name}`] : [])),
  );
}
