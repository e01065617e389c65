import type { RunContext, StepContext } from '../../research/context';
import type { StepPlan } from '../../research/run';
import type { Verdict } from '../../research/steps/verdict';
import { hasStopped } from '../../research/steps/verdict';
import { cluesFrom, gatherClues } from './clues';
import { draftOf, QUEUE_NAMES } from './draft';
import { identifyBy, isBestGuess, methodsFor, type Subject } from './identify';
import type { Dossier, FollowUp, Identity, Item, Market, Method, Revisions } from './item';
import { researchMarket } from './market';
import { gatherMetadata } from './metadata';
import { imagesOf, scanBarcodes } from './photos';
import { planItem } from './plan';
import { tierLabel } from './pricing';
import { valuationOf } from './valuation';
import { writeCopy } from './write-copy';

const GOALS = {
  plan: { title: 'Plan', needs: [] },
  identify: { title: 'Identify product', needs: ['plan'] },
  validate: { title: 'Validate identification', needs: ['identify'] },
  metadata: { title: 'Gather metadata', needs: ['validate'] },
  market: { title: 'Research market', needs: ['validate'] },
  assemble: { title: 'Assemble listing', needs: ['metadata', 'market'] },
} as const;

type Goal = keyof typeof GOALS;

interface Known {
  readonly subject: Subject;
  readonly identity: Identity;
}

const FOLLOW_UP_GOALS: readonly Goal[] = ['metadata', 'market', 'assemble'];

/** Takes one item through its goals, each only after those that it needs. */
export class ItemGoals {
  readonly #context: RunContext;
  readonly #market: Market;
  readonly #revisions: Revisions;
  readonly #goals: readonly Goal[];
  /** What is known so far. */
  dossier: Dossier;

  constructor(context: RunContext, item: Item, market: Market, revisions: Revisions) {
    this.#context = context;
    this.#market = market;
    this.#revisions = revisions;
    const nothing = { plan: null, identity: null, facts: [], comparables: [], verdicts: [] };
    this.dossier = { item, ...nothing, currency: market.currency, isAssembled: false };
    this.#goals = item.followUp ? FOLLOW_UP_GOALS : (Object.keys(GOALS) as Goal[]);
    context.announce(this.#goals.map((goal) => this.#planOf(goal)));
  }

  async pursue(onProgress: () => void): Promise<void> {
    const { followUp } = this.dossier.item;
    const known = followUp ? this.#recall(followUp) : await this.#getToKnow(onProgress);
    if (!known) return;
    const { subject, identity } = known;
    const [found] = await Promise.all([
      this.#reach('metadata', async (step) => {
        const { facts, verdict } = await gatherMetadata(step, subject, identity);
        if (verdict) this.#record(step, verdict);
        return facts;
      }),
      this.#reach('market', (step) => this.#price(step, subject, identity)),
    ]);
    this.#learn({ identity, facts: [...subject.clues.facts, ...identity.facts, ...found] });
    await this.#reach('assemble', (step) => this.#assemble(step, identity));
    onProgress();
  }

  #recall({ plan, identity, facts }: FollowUp): Known {
    const { item } = this.dossier;
    this.#learn({ plan });
    const clues = cluesFrom(facts, item);
    const subject = { item, images: imagesOf(item, this.#context), clues, market: this.#market };
    return { subject, identity: { ...identity, facts: [] } };
  }

  async #getToKnow(onProgress: () => void): Promise<Known | null> {
    const { item } = this.dossier;
    const images = imagesOf(item, this.#context);
    this.#learn({ plan: await this.#reach('plan', (step) => planItem(step, item, images)) });
    onProgress();
    const first = await this.#reach('identify', (step) => this.#identify(step, images));
    if (!first) return null;
    const { subject } = first;
    const identity = await this.#reach('validate', (step) =>
      this.#validate(step, subject, first.identity, first.fallbacks),
    );
    return { subject, identity };
  }

  /** `null` when the search failed, since nothing after it is then worth paying for. */
  async #identify(
    step: StepContext,
    images: readonly string[],
  ): Promise<{ subject: Subject; identity: Identity; fallbacks: Method[] } | null> {
    const { item, plan } = this.dossier;
    const barcodes = await this.#context.once(`${item.id}/barcodes`, () => scanBarcodes(images));
    const clues = await gatherClues(step, this.dossier, images, barcodes);
    const subject = { item, images, clues, market: this.#market };
    const [method = 'hint_search', ...fallbacks] = methodsFor(subject, plan);
    const { identity, verdict } = await identifyBy(step, subject, method);
    step.conclude({ message: identity.name });
    if (clues.problem) this.#record(step, { status: 'failed', message: clues.problem.message });
    this.#record(step, verdict);
    if (hasStopped(verdict)) return null;
    step.conclude({ confidence: identity.confidence });
    return { subject, identity, fallbacks };
  }

  async #validate(
    step: StepContext,
    subject: Subject,
    first: Identity,
    fallbacks: readonly Method[],
  ): Promise<Identity> {
    let best = first;
    const verdicts: Verdict[] = [];
    for (const method of fallbacks) {
      if (!isBestGuess(best) || best.awaitsReading) break;
      const { identity, verdict } = await identifyBy(step, subject, method);
      if (identity.confidence > best.confidence) best = identity;
      verdicts.push(verdict);
    }
    const message = isBestGuess(best) ? `Best guess: ${best.name}. ${best.reason}` : best.reason;
    step.conclude({ message, confidence: best.confidence });
    for (const verdict of verdicts) this.#record(step, verdict);
    return best;
  }

  async #price(step: StepContext, subject: Subject, identity: Identity): Promise<void> {
    const { edits, settings } = this.#revisions;
    const own = edits[subject.item.id];
    const { verdict, ...found } = await researchMarket(step, subject, identity, own);
    this.#learn(found);
    const valuation = valuationOf({ ...found, facts: subject.clues.facts }, own, settings);
    // A page that would not open leaves its picture unchecked, and the search standing.
    const status = this.#context.cancelled ? 'failed' : 'completed';
    step.conclude({ status, message: tierLabel(valuation), confidence: valuation.confidence });
    if (verdict) this.#record(step, verdict);
  }

  async #assemble(step: StepContext, identity: Identity): Promise<void> {
    const { item, facts } = this.dossier;
    const copy = await writeCopy(step, item, identity, facts);
    this.#learn({ facts: [...facts, ...copy], isAssembled: true });
    const { confidence, queue } = draftOf(this.dossier, this.#revisions);
    step.conclude({ message: QUEUE_NAMES[queue], confidence });
  }

  #record(step: StepContext, verdict: Verdict): void {
    this.#learn({ verdicts: [...this.dossier.verdicts, verdict] });
    if (hasStopped(verdict)) step.conclude({ status: 'failed', message: verdict.message });
  }

  #learn(news: Partial<Dossier>): void {
    this.dossier = { ...this.dossier, ...news };
  }

  #reach<Value>(goal: Goal, work: (step: StepContext) => Promise<Value>): Promise<Value> {
    return this.#context.step(this.#planOf(goal), work);
  }

  #planOf(goal: Goal): StepPlan {
    const { id, name } = this.dossier.item;
    const { title } = GOALS[goal];
    const needs = GOALS[goal].needs.filter((need) => this.#goals.includes(need));
    return { id: `${id}/${goal}`, title, group: name, needs: needs.map((need) => `${id}/${need}`) };
  }
}
