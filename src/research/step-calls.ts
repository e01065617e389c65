import { hashOf } from '../common/text';
import { type Arrival, type Attempt, NOTHING_YET } from './attempt';
import type { Caller, Request } from './caller';
import type { Prompt } from './context';
import type { Call, Progress, Tool } from './run';
import type { RunRecord } from './run-record';
import { wait } from './wait';

const STAGE_OF: Record<Tool, Progress['stage']> = {
  search: 'searching',
  read: 'reading',
  structure: 'analysing',
};

const digest = (request: Request): string => hashOf(JSON.stringify(request));

/** Makes one step's calls, records them, and answers from the record where it can. */
export class StepCalls {
  readonly #stepId: string;
  readonly #record: RunRecord;
  readonly #caller: Caller;
  readonly #signal: AbortSignal;
  /** The keys of the calls that this pass has made or reused. */
  readonly #asked = new Set<string>();

  constructor(stepId: string, record: RunRecord, caller: Caller, signal: AbortSignal) {
    this.#stepId = stepId;
    this.#record = record;
    this.#caller = caller;
    this.#signal = signal;
  }

  async make(
    tool: Tool,
    prompt: Prompt,
    tools: Partial<Request>,
    formerTools?: Partial<Request>,
  ): Promise<Call> {
    const { instructions, images, temperature, maxOutputTokens } = prompt;
    const request = {
      instructions,
      prompt: prompt.prompt,
      images,
      temperature,
      maxOutputTokens,
      ...tools,
    };
    const key = digest(request);
    const saved =
      this.#savedAnswer(request, key) ??
      (formerTools && this.#savedAnswer({ ...request, ...formerTools }));
    this.#asked.add(saved?.key ?? key);
    if (saved) return saved;

    const startedAt = Date.now();
    const signal = this.#limitedTo(prompt.timeLimitMs);
    const keep = (attempt: Attempt, settled: boolean): Call => {
      const { retryAfterMs: _wait, ...outcome } = attempt;
      const ms = Date.now() - startedAt;
      const call = { key, tool, instructions, prompt: prompt.prompt, ...outcome, ms, settled };
      this.#record.updateStep(this.#stepId, (step) => ({ calls: [...step.calls, call] }));
      return call;
    };

    if (prompt.pauseMs) await this.#pause(prompt.pauseMs, signal);
    const result = await this.#caller.send(request, {
      signal,
      onSend: () => this.#show({ stage: STAGE_OF[tool], ...(tool !== 'structure' && NOTHING_YET) }),
      onArrival: (arrival) => this.#showArrival(tool, arrival),
      onWait: (until) => this.#show({ stage: 'waiting', wait: until }),
      onSetback: (attempt) => keep(attempt, false),
    });
    const call = keep(result, true);
    this.#record.checkpoint();
    return call;
  }

  /**
   * A new release may reword its instructions, which is no reason to pay for a search again, nor
   * to replace the plan that led to it. Two requests of one pass that differ only in them are still two.
   */
  #savedAnswer(request: Request, key: string = digest(request)): Call | undefined {
    const settled = this.#record.step(this.#stepId)?.calls.filter((call) => call.settled) ?? [];
    const same = settled.find((call) => call.key === key);
    if (same) return same;
    return settled.find(
      (call) =>
        !this.#asked.has(call.key) &&
        call.key === digest({ ...request, instructions: call.instructions }),
    );
  }

  #limitedTo(timeLimitMs: number | undefined): AbortSignal {
    if (timeLimitMs === undefined) return this.#signal;
    return AbortSignal.any([
      this.#signal,
      AbortSignal.timeout(Math.max(0, Math.ceil(timeLimitMs))),
    ]);
  }

  async #pause(ms: number, signal: AbortSignal): Promise<void> {
    const reason = 'Pausing between visits to one site';
    this.#show({ stage: 'waiting', wait: { reason, until: Date.now() + ms } });
    await wait(ms, signal);
  }

  #showArrival(tool: Tool, arrival: Arrival): void {
    // Under a block list, even a query or a count could name a blocked source before the check.
    if (tool === 'structure' || this.#record.run.options.blockedDomains?.length) return;
    if (arrival.text) this.#record.markFirstResult();
    this.#show({ stage: STAGE_OF[tool], ...arrival });
  }

  #show(changes: Partial<Progress> & Pick<Progress, 'stage'>): void {
    this.#record.updateStep(this.#stepId, ({ progress }) => ({
      progress: { ...NOTHING_YET, ...progress, wait: undefined, ...changes },
    }));
  }
}
