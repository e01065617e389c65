// What a model needs to reply to a call that selects: the numbers of the sentences in its prompt.
import type { Script, StandInRequest } from '../stand-in';

type Asked = Pick<StandInRequest, 'prompt'>;

export function sentencesIn({ prompt }: Asked) {
  return [...prompt.matchAll(/^ *\[(\d+)\] (.*?)( \(uncited\))?$/gm)].map(
    ([, number, text, mark]) => ({ number: Number(number), text, isCited: !mark }),
  );
}

/** The number of the first sentence that holds all of these parts. */
export function numberOf(request: Asked, ...parts: string[]) {
  const found = sentencesIn(request).find(({ text }) => parts.every((part) => text.includes(part)));
  if (!found) throw new Error(`No sentence holds ${JSON.stringify(parts)}.`);
  return found.number;
}

/** A reference to some words, in the first sentence that holds them and the other parts. */
export const pointAt = (request: Asked, words: string, ...parts: string[]) => ({
  sentence: numberOf(request, words, ...parts),
  words,
});

const WORDS_OF = {
  cost: /[$€£]\d[\d,]*(?:\.\d+)?|\d[\d,]* (?:USD|EUR)/,
  leadTime: /\d+(?:–\d+)? weeks/,
};

/** A careful model's reply on one fact: the first figure, or the opening "Yes" or "No". */
export function firstValue(request: Asked): Script {
  const pattern = new RegExp(
    `^(?:Yes|No)(?=,)|${WORDS_OF.cost.source}|${WORDS_OF.leadTime.source}`,
  );
  const [value = null] = sentencesIn(request).flatMap(({ number, text }) => {
    const words = pattern.exec(text)?.[0];
    return words ? { sentence: number, words } : [];
  });
  return { json: { value } };
}

/** A careful model's reply on a whole answer: a node for each bullet or paragraph. */
export function byParagraph(request: Asked, hasSubject = false): Script {
  const paragraphs = request.prompt
    .slice(request.prompt.indexOf('<answer>'))
    .split('\n\n')
    .map((prompt) => sentencesIn({ prompt }).filter(({ isCited }) => isCited))
    .filter((sentences) => sentences.length > 0);
  const nodes = paragraphs.map((sentences) => ({
    name: sentences[0].text.split(': ')[0].split(' ').slice(0, 8).join(' '),
    sentences: sentences.map(({ number }) => number),
    values: Object.entries(WORDS_OF).flatMap(([field, pattern]) =>
      sentences.flatMap(({ number, text }) => {
        const words = pattern.exec(text)?.[0];
        return words ? { field, sentence: number, words } : [];
      }),
    ),
  }));
  return {
    json: {
      summary: [1],
      findings: nodes.map(({ name, sentences }) => ({ topic: name, sentences })),
      subject: hasSubject ? nodes[0] : undefined,
      suggestedNodes: nodes.slice(hasSubject ? 1 : 0),
    },
  };
}
