import { expect, it } from 'vitest';
import { keyRemover } from './without-keys';

const filler = (length: number) => 'x7'.repeat(length).slice(0, length);

it('removes the given keys at any depth and in any case, the longest first', () => {
  const remove = keyRemover([' my.key+1234 ', 'my.key+1234-more', '', 'short']);
  const run = { title: 'My.key+1234 is short', steps: [{ ms: 5, note: 'a my.key+1234-more b' }] };
  expect(remove(run)).toEqual({
    title: '[key removed] is short',
    steps: [{ ms: 5, note: 'a [key removed] b' }],
  });
});

it.each([
  `AIza${filler(35)}`,
  `sk-proj-${filler(90)}`,
  `sk-ant-api03-${filler(90)}`,
  `sk-${filler(48)}`,
])('knows the shape of %s without being given it', (key) =>
  expect(keyRemover([])(`Use key=${key}, please`)).toBe('Use key=[key removed], please'),
);

it('returns the very same data where it holds no key', () => {
  const data = {
    url: 'https://news.example/sk-hynix-announces-a-new-memory-chip-plant-in-indiana-next-year',
    photo: `data:image/jpeg;base64,/AIza${filler(35)}/`,
    rest: [null, Number.NaN, undefined],
  };
  const remove = keyRemover(['my-key-1234']);
  expect(remove(data)).toBe(data);
  expect(remove({ data, title: 'my-key-1234' }).data).toBe(data);
});
