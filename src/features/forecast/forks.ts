// Where runs part ways: a risk happens or not, and an open choice falls on one option.
import { candidatesOf } from '../../estimate/options';
import { ROLE } from '../../schedule/activity';
import type { Row } from '../../schedule/network';
import type { NodeId, TreeNode } from '../../tree/node';
import { isRisk, likelihoodOf } from '../../tree/risk';
import { nodeAt } from '../../tree/tree';
import { CHANNEL, type Draws } from './draws';
import type { Plan } from './plan';

/** A risk or a choice, as one outcome sees it. */
export interface Fork {
  readonly id: NodeId;
  readonly restsOn: 'risk' | 'choice';
  readonly ways: number;
  /** Which of them this run took. */
  way(): number;
}

export class Risk implements Fork {
  readonly id: NodeId;
  readonly restsOn = 'risk';
  readonly ways = 2;
  /** In this run. */
  happens = false;
  readonly #likelihood: number;
  readonly #stream: number;

  constructor(plan: Plan, id: NodeId, likelihood: number) {
    this.id = id;
    this.#likelihood = likelihood;
    this.#stream = plan.streamOf(id, CHANNEL.risk);
  }

  draw(draws: Draws): void {
    this.happens = draws.alone(this.#stream) < this.#likelihood;
  }

  way(): number {
    return this.happens ? 1 : 0;
  }
}

interface Option {
  readonly id: NodeId;
  /** Its place among the priced options, and among the timed. -1 where it is not one. */
  readonly priced: number;
  readonly timed: number;
}

/** A risk among options is none of them. */
export const rivalsOf = ({ tree }: Plan, group: TreeNode): NodeId[] =>
  candidatesOf(group).filter((id) => !isRisk(nodeAt(tree, id)));

/** Whether the row, or one under it, has a duration or a lead time. Risks count too. */
export function holdsLength(top: Row | undefined): boolean {
  const rows = top ? [top] : [];
  for (const { activity, children, isRejected } of rows) {
    if (isRejected) continue;
    if (activity.duration || activity.leadTime) return true;
    for (const child of children) rows.push(child);
  }
  return false;
}

function timedAmong({ schedule }: Plan, rivals: NodeId[]): NodeId[] {
  const { byId } = schedule.network;
  const timed = rivals.filter((id) => (byId.get(id)?.role ?? ROLE.untimed) > ROLE.marker);
  const haveOnlyRisks = timed.length === 0 && rivals.some((id) => holdsLength(byId.get(id)));
  return haveOnlyRisks ? rivals : timed;
}

/** One option gives both the cost and the time. What it lacks, it borrows from another. */
export class Choice {
  readonly id: NodeId;
  readonly priced: readonly NodeId[];
  readonly timed: readonly NodeId[];
  /** In this run: the option, a place in `priced`, and one in `timed`. */
  option: NodeId | undefined;
  pricedWay = 0;
  timedWay = 0;
  readonly #options: readonly Option[];
  readonly #stream: number;
  readonly #standInStream: number;

  constructor(plan: Plan, group: TreeNode) {
    const rivals = rivalsOf(plan, group);
    this.id = group.id;
    this.priced = plan.totals.optionsOf(group);
    this.timed = timedAmong(plan, rivals);
    const priced = new Map(this.priced.map((id, way) => [id, way]));
    const timed = new Map(this.timed.map((id, way) => [id, way]));
    this.#options = rivals.map((id) => ({
      id,
      priced: priced.get(id) ?? -1,
      timed: timed.get(id) ?? -1,
    }));
    this.#stream = plan.streamOf(group.id, CHANNEL.option);
    this.#standInStream = plan.streamOf(group.id, CHANNEL.standIn);
  }

  get ofCost(): Fork {
    return { id: this.id, restsOn: 'choice', ways: this.priced.length, way: () => this.pricedWay };
  }

  get ofTime(): Fork {
    return { id: this.id, restsOn: 'choice', ways: this.timed.length, way: () => this.timedWay };
  }

  draw(draws: Draws): void {
    const place = Math.floor(draws.alone(this.#stream) * this.#options.length);
    const { id, priced, timed } = this.#options[place] as Option;
    const standIn = draws.alone(this.#standInStream);
    this.option = id;
    this.pricedWay = priced >= 0 ? priced : Math.floor(standIn * this.priced.length);
    this.timedWay = timed >= 0 ? timed : Math.floor(standIn * this.timed.length);
  }
}

export class Forks {
  readonly risks = new Map<NodeId, Risk>();
  readonly choices = new Map<NodeId, Choice>();

  constructor(plan: Plan) {
    for (const node of plan.nodes) {
      const likelihood = likelihoodOf(node);
      if (likelihood !== undefined) this.risks.set(node.id, new Risk(plan, node.id, likelihood));
      if (node.alternatives && rivalsOf(plan, node).length > 1) {
        this.choices.set(node.id, new Choice(plan, node));
      }
    }
  }

  draw(draws: Draws): void {
    for (const risk of this.risks.values()) risk.draw(draws);
    for (const choice of this.choices.values()) choice.draw(draws);
  }
}
