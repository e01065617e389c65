import { expect, it } from 'vitest';
import { openFile, reload, saved, useBrowser } from '../support/page';

const { openPage } = useBrowser();

/** Draws the first screen with its own styles and with all, and lists what differs. */
function compareWhenDrawn() {
  const looks = () =>
    [...document.querySelectorAll('#app, #app *')].flatMap((element) =>
      [null, '::before', '::after'].map((part) => {
        const style = getComputedStyle(element, part);
        const values = [...style].filter((name) => !name.startsWith('--'));
        const name = `${element.localName}.${element.getAttribute('class')}${part ?? ''}`;
        return { name, look: values.map((value) => style.getPropertyValue(value)).join() };
      }),
    );
  const compare = () => {
    const first = document.getElementById('styles');
    const before = looks();
    first?.replaceWith(document.getElementById('packed:styles').content);
    const differing = looks().filter(({ look }, at) => look !== before[at].look);
    return { hadFirstAlone: first !== null, differing: differing.map(({ name }) => name) };
  };
  addEventListener('DOMContentLoaded', () => {
    window.comparison = window.treebeard.ready.then(compare);
  });
}

it.each([1440, 390])('draws the first screen as all the styles would, at %i px', async (width) => {
  const page = await openPage({ viewport: { width, height: 900 }, initScript: compareWhenDrawn });
  const same = { hadFirstAlone: true, differing: [] };
  expect(await page.evaluate('comparison')).toEqual(same);

  const oven = { id: 'oven', name: 'Oven', description: 'Three decks', cost: 900 };
  const phase = { id: 'kitchen', name: 'Kitchen', pmStatus: 'Blocked', items: [oven] };
  await openFile(page, 'plan.json', { id: 'root', name: 'Bakery', children: [phase] });
  await saved(page);
  await reload(page);
  expect(await page.evaluate('comparison')).toEqual(same);
});
