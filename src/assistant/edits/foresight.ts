// Reading a message cannot pause, and scheduling a large plan must. So a reading that needs dates
// breaks off, they are worked out in steps, and the message is read again.
import { runAtOnce, type Steps } from '../../common/steps';
import type { Schedule } from '../../schedule/schedule';
import defer * as scheduling from '../../schedule/schedule';
import { type NodeId, newId } from '../../tree/node';
import type { TreeReader } from '../../tree/tree';
import type { Edit } from './preview';
import defer * as preview from './preview';

/** What orders need that must be the same each time that their message is read. */
export interface Foresight {
  /** Of the plan as these edits would leave it. */
  readonly scheduleAfter: (edits: readonly Edit[]) => Schedule;
  readonly newId: () => NodeId;
}

interface Plan {
  readonly tree: TreeReader;
  readonly today: string;
  /** The schedule that follows the open plan. */
  readonly schedule?: () => Schedule;
}

/** Works dates out when they are asked for. */
export function foresightOf({ tree, today, schedule }: Plan): Foresight {
  const scheduleAfter = (edits: readonly Edit[]): Schedule =>
    schedule && edits.length === 0
      ? schedule()
      : new scheduling.Schedule(preview.previewEdits(edits, tree).draft, { today });
  return { scheduleAfter, newId };
}

/** It is no `Error`, which is slow to make. */
class Unscheduled {
  readonly schedule: Schedule;

  constructor(schedule: Schedule) {
    this.schedule = schedule;
  }
}

/** Ends in its first step unless `read` needs dates. `read` must change nothing. */
export function* withForesight<Result>(
  plan: Plan,
  read: (foresight: Foresight) => Result,
): Steps<Result> {
  const ready = new Map<string, Schedule>();
  const ids: NodeId[] = [];
  let idsUsed = 0;
  const foresight: Foresight = {
    scheduleAfter(edits: readonly Edit[]): Schedule {
      const key = JSON.stringify(edits);
      const known = ready.get(key);
      if (known) return known;
      const schedule = foresightOf(plan).scheduleAfter(edits);
      ready.set(key, schedule);
      throw new Unscheduled(schedule);
    },
    newId(): NodeId {
      const id = ids[idsUsed] ?? newId();
      ids[idsUsed++] = id;
      return id;
    },
  };
  for (;;) {
    try {
      idsUsed = 0;
      return read(foresight);
    } catch (thrown) {
      if (!(thrown instanceof Unscheduled)) throw thrown;
      const { schedule } = thrown;
      yield;
      // A table that the views read too must not be left half passed.
      if (schedule.isReshaped) yield* schedule.prepare();
      else runAtOnce(schedule.prepare());
      yield;
    }
  }
}
