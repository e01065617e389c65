// @vitest-environment node
import { expect, it } from 'vitest';
import { redirectTo } from '../../../test/stand-in';
import { AnswerDraft } from '../answer-draft';
import { Grounding } from './grounding';

const chunk = (title: string) => ({ web: { uri: redirectTo(title), title } });
const [A, B] = [chunk('a.example'), chunk('b.example')];
const support = (segment, ...groundingChunkIndices) => ({ segment, groundingChunkIndices });

function ground(text: string, ...events) {
  const draft = new AnswerDraft('model');
  draft.write(text);
  const grounding = new Grounding(draft);
  for (const groundingMetadata of events) grounding.read({ groundingMetadata });
  grounding.cite();
  return draft.toAnswer();
}

it.each([
  [
    'bytes alone',
    '東京の工期は6週間です。費用は300万円です。',
    { startIndex: 34, endIndex: 61 },
    [[12, 23]],
  ],
  ['an end past the text', '€5', { endIndex: 99 }, [[0, 2]]],
  [
    'the nearest match after drift',
    'Yes. No. Yes.',
    { startIndex: 7, endIndex: 11, text: 'Yes.' },
    [[9, 13]],
  ],
  ['nothing when the words are absent', 'Yes.', { endIndex: 3, text: 'No.' }, []],
])('finds %s', (_name, text, segment, expected) => {
  const { spans } = ground(text, {
    groundingChunks: [A],
    groundingSupports: [support(segment, 0)],
  });
  expect(spans.map(({ start, end }) => [start, end])).toEqual(expected);
});

it.each([[[B]], [[A, B]]])('numbers chunks across events (%#)', (laterChunks) => {
  const { spans, sources } = ground(
    'One. Two.',
    { groundingChunks: [A], groundingSupports: [support({ text: 'One.' }, 0)] },
    {},
    { groundingChunks: laterChunks, groundingSupports: [support({ text: 'Two.' }, 1, 7)] },
  );
  expect(sources.map(({ domain }) => domain)).toEqual(['a.example', 'b.example']);
  expect(spans.map((span) => span.sources)).toEqual([[0], [1]]);
});

it('keeps chunks that have no supports, and names no publisher for a plain title', () => {
  const { sources, spans } = ground('One.', { groundingChunks: [A, A, chunk('Crane prices')] });
  expect([sources.map(({ domain }) => domain), spans]).toEqual([['a.example', ''], []]);
});
