import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Rendered } from './render';
import type { Script } from './script';

const GARBAGE = Buffer.from('data: {"\u0000<html>\n\nevent: message_delta\ndata: ]]}\n\n\ufffd');
/** A browser discards what it has not yet read when a socket fails. */
const READ_BEFORE_DROP_MS = 30;
const PING_EVERY_MS = 50;

function frameEnds(frames: string[]): number[] {
  let end = 0;
  return frames.map((frame) => {
    end += Buffer.byteLength(frame);
    return end;
  });
}

/** Mostly short pieces, so that characters and line endings are split too. */
function seededEnds(seed: number, length: number): number[] {
  const longest = Math.max(64, length / 100);
  const ends = [];
  let state = seed >>> 0;
  for (let end = 0; end < length; ) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    end += 1 + Math.floor((state / 2 ** 32) ** 3 * longest);
    ends.push(Math.min(end, length));
  }
  return ends;
}

function byteAt(position: number | undefined, length: number): number | undefined {
  if (position === undefined) return undefined;
  return Math.min(length, Math.floor(position < 1 ? position * length : position));
}

/** Writes a response with the script's delays and faults. */
export async function deliver(response: ServerResponse, reply: Rendered, script: Script) {
  const body = Buffer.from(reply.frames.join(''));
  const marks = [
    script.gateAt,
    script.dropAt,
    script.closeAt,
    script.stallAt,
    script.garbageAt,
  ].map((position) => byteAt(position, body.length));
  const [gateAt, dropAt, closeAt, stallAt, garbageAt] = marks;
  const pieces =
    script.splitSeed === undefined
      ? frameEnds(reply.frames)
      : seededEnds(script.splitSeed, body.length);
  const ends = new Set([...pieces, ...marks.filter((mark) => mark !== undefined)]);

  if (script.delayMs) await sleep(script.delayMs, undefined, { ref: false });
  if (gateAt === undefined) await script.gate;
  response.writeHead(reply.status, reply.headers).flushHeaders();
  const quietUntil = Date.now() + (script.pingForMs ?? 0);
  while (Date.now() < quietUntil && !response.destroyed) {
    response.write(reply.ping ?? ': keep-alive\n\n');
    await sleep(PING_EVERY_MS);
  }
  let sent = 0;
  for (const end of [...ends].sort((a, b) => a - b)) {
    if (response.destroyed) return;
    response.write(body.subarray(sent, end));
    sent = end;
    if (end === gateAt) await script.gate;
    if (end === stallAt) return;
    if (end === garbageAt) response.write(GARBAGE);
    if (end === closeAt || end === garbageAt) break;
    if (end === dropAt) {
      await sleep(READ_BEFORE_DROP_MS);
      response.destroy();
      return;
    }
    await (script.chunkDelayMs ? sleep(script.chunkDelayMs) : nextTurn());
  }
  response.end();
}
