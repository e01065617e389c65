import { expect, it, onTestFinished, vi } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { LONGEST_SHOWN, TextTyping } from '../../app/editing/text-typing';
import { Project } from '../../app/project/project';
import { Excerpt } from './excerpt';

const numbered = (separator: string) =>
  Array.from({ length: 9000 }, (_, at) => `line${at}😀`).join(separator);

function notesOf(notes: string) {
  const project = new Project('plan', planOf(['a'], { a: { notes } }));
  const excerpt = new Excerpt(new TextTyping(project, 'a', 'notes'));
  function stored() {
    project.flush();
    excerpt.catchUp([0, 0]);
    return project.tree.get('a')?.notes;
  }
  return { project, excerpt, stored };
}

it.each(['\n', ' ', ''])('shows all of a text joined by %j, in whole characters', (separator) => {
  const text = numbered(separator);
  for (const way of ['on', 'back'] as const) {
    const { excerpt } = notesOf(text);
    const parts: string[] = [];
    if (way === 'back') excerpt.turn(way);
    while (parts.join('').length < text.length) {
      parts.push(excerpt.text);
      excerpt.turn(way);
    }
    expect((way === 'on' ? parts : parts.toReversed()).join('')).toBe(text);
    expect(parts.filter((part) => part.length > LONGEST_SHOWN || /\p{Cs}/u.test(part))).toEqual([]);
  }
});

it.each(['\n', '\r\n'])('changes only the part that shows, with lines ending in %j', (end) => {
  const text = numbered('\n');
  const { project, excerpt, stored } = notesOf(numbered(end));
  excerpt.turn('on');
  const [from, to] = excerpt.range;
  excerpt.type('instead');
  expect(stored()).toBe(`${text.slice(0, from)}instead${text.slice(to)}`);
  expect(excerpt.text).toBe('instead');
  project.undo();
  expect(stored()).toBe(numbered(end));
});

it.each([
  ['a long text since the last pause', numbered('\n'), 'ab'],
  ['a short text as one step', 'Short', ''],
])('undoes the typing in %s', (_, text, left) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const { project, excerpt, stored } = notesOf(text);
  const shown = excerpt.text;
  for (const [typed, wait] of Object.entries({ a: 5000, ab: 300, abc: 2000, abcd: 300 })) {
    now += wait;
    excerpt.type(typed + shown);
    stored();
  }
  project.undo();
  expect(stored()).toBe(left + text);
});

it('keeps its part and its caret through a change from elsewhere', () => {
  const text = numbered('\n');
  const { project, excerpt, stored } = notesOf(text);
  excerpt.turn('on');
  const shown = excerpt.text;
  project.edit('Research', (draft) => draft.update('a', { notes: `Found.\n${text}` }));
  expect(excerpt.catchUp([3, 5])).toEqual([3, 5]);
  expect(excerpt.text).toBe(shown);
  excerpt.type(`!${shown}`);
  expect(stored()).toBe(`Found.\n${text.replace(shown, `!${shown}`)}`);
});

it('shows the text around the caret after a long paste, and all of it once it is short', () => {
  const pasted = numbered(' ');
  const { excerpt, stored } = notesOf('start end');
  excerpt.type(`start ${pasted}end`);
  const [caret] = excerpt.catchUp([6 + pasted.length, 6 + pasted.length]);
  expect([excerpt.isPartial, excerpt.text.slice(caret)]).toEqual([true, 'end']);
  expect(stored()).toBe(`start ${pasted}end`);
  excerpt.clear();
  expect([stored(), excerpt.isPartial]).toEqual(['', false]);
});
