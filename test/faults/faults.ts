import type { Script } from '../stand-in';

/** A seeded source of choices (a 32-bit linear congruential generator, warmed up). */
export function chance(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  for (let turn = 0; turn < 4; turn++) next();
  const below = (limit: number) => Math.floor(next() * limit);
  return { next, below, of: <Item>(items: readonly Item[]) => items[below(items.length)] };
}

type Chance = ReturnType<typeof chance>;

const anywhere = (dice: Chance) => 0.001 + dice.next() * 0.998;

const HOSTILE_TEXT =
  '<img src=x onerror="window.ran=1"> [go](javascript:window.ran=1) =1+1 {"__proto__":{"ran":1}}';

/** Each changes the script that the stand-in would have played. */
export const FAULTS: Record<string, (dice: Chance, script: Script) => Script> = {
  drop: (dice, script) => ({ ...script, dropAt: anywhere(dice) }),
  close: (dice, script) => ({ ...script, closeAt: anywhere(dice) }),
  stall: (dice, script) => ({ ...script, stallAt: anywhere(dice) }),
  garbage: (dice, script) => ({ ...script, garbageAt: anywhere(dice) }),
  split: (dice, script) => ({ ...script, splitSeed: dice.below(1000) }),
  finish: (dice, script) => ({ ...script, finish: dice.of(['max-tokens', 'blocked', 'none']) }),
  busy: (dice) => ({
    error: dice.of(['rate-limit', 'overloaded']),
    retryAfterSeconds: dice.below(5),
  }),
  busyInStream: (_, script) => ({ ...script, error: 'rate-limit', inStream: true }),
  refused: (dice) => ({ error: dice.of(['bad-key', 'no-credit', 'unknown-model', 'bad-request']) }),
  gateway: (dice) => ({
    raw: { status: dice.of([200, 500, 502]), contentType: 'text/html', body: '<h1>Gateway</h1>' },
  }),
  wrongJson: (dice) => ({
    json: dice.of([null, [], {}, { findings: 'none' }, JSON.parse('{"__proto__":{"ran":1}}')]),
  }),
  markup: () => ({
    prose: [
      {
        text: `- **${HOSTILE_TEXT}**: ${HOSTILE_TEXT} costs $5.`,
        sources: [{ url: 'https://a.example/', title: HOSTILE_TEXT }, 'javascript:window.ran=1'],
      },
    ],
  }),
};
