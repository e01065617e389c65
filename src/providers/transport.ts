import { parseJson } from '../common/records';
import type { Refusal } from './failure';

const EVENT_LINE = /^(data:|event:|id:|retry:|:|\s*$)/;

const SLICE_BYTES = 16_384;

/** A posted task, where there is one, is not slowed in a hidden tab as a timer is. */
function nextTask(): Promise<unknown> {
  const { scheduler } = globalThis as { scheduler?: { postTask(task: () => void): Promise<void> } };
  return scheduler?.postTask(() => {}) ?? new Promise((resolve) => setTimeout(resolve));
}

/**
 * Hands on a burst in slices, a task each. The SDKs would parse it all in one, and OpenAI's copies
 * the rest of its buffer after every event.
 */
function inSlices(
  onBytes: () => void,
): TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>> {
  let sinceLastTask = 0;
  return new TransformStream({
    async transform(chunk, controller) {
      onBytes();
      for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
        const slice = chunk.subarray(start, start + SLICE_BYTES);
        controller.enqueue(slice);
        sinceLastTask += slice.length;
        if (sinceLastTask < SLICE_BYTES) continue;
        sinceLastTask = 0;
        await nextTask();
      }
    },
  });
}

/**
 * Frames bare JSON as a last event. Gemini reports a mid-stream error that way, and some gateways
 * answer a streaming request with one plain body. The SDKs would drop both, or read them only
 * when the packets happen to fall right.
 */
function frameBareJson(): TransformStream<string, string> {
  let unfinished = '';
  let bare = '';
  const eventLinesOf = (lines: string[]): string => {
    bare += lines.filter((line) => !EVENT_LINE.test(line)).join('');
    return lines.filter((line) => EVENT_LINE.test(line)).join('');
  };
  return new TransformStream({
    transform(chunk, controller) {
      const cut = chunk.lastIndexOf('\n') + 1;
      if (cut > 0) {
        const lines = (unfinished + chunk.slice(0, cut)).match(/[^\n]*\n/g) ?? [];
        controller.enqueue(eventLinesOf(lines));
        unfinished = '';
      }
      unfinished += chunk.slice(cut);
    },
    flush(controller) {
      const last = `${eventLinesOf([unfinished])}\n\n`;
      const bodies = [parseJson(bare) ?? []].flat();
      // Anthropic's SDK skips an event without a name, and Google's one that starts with a name.
      const frames = bodies.map((body) => {
        const { type } = body as { type?: unknown };
        const name = type === 'message' || type === 'error' ? `event: ${type}\n` : '';
        return `${name}data: ${JSON.stringify(body)}\n\n`;
      });
      controller.enqueue(last + frames.join(''));
    },
  });
}

/** The network for one attempt. It sees the response before an SDK rewords it. */
export class Transport {
  state: 'unsent' | 'sent' | 'answered' = 'unsent';
  refusal?: Refusal;

  constructor(
    readonly signal: AbortSignal,
    readonly onBytes: () => void = () => {},
  ) {}

  readonly fetch: typeof fetch = async (input, init) => {
    this.state = 'sent';
    const response = await fetch(input, init);
    this.state = 'answered';
    this.onBytes();
    if (response.ok) return response;
    const { status, headers } = response;
    const body = await response
      .clone()
      .text()
      .catch(() => '');
    this.refusal = { status, headers, body };
    return response;
  };

  readonly fetchEvents: typeof fetch = async (input, init) => {
    const response = await this.fetch(input, init);
    if (!response.ok || !response.body) return response;
    const events = response.body
      .pipeThrough(inSlices(this.onBytes))
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(frameBareJson())
      .pipeThrough(new TextEncoderStream());
    return new Response(events, { status: response.status, headers: response.headers });
  };
}
