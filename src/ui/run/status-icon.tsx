import {
  Circle,
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  CirclePause,
  LoaderCircle,
  type LucideIcon,
  SearchX,
  TriangleAlert,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { obstacleOf } from '../../app/runs/availability';
import type { ReportStatus } from '../../research/report';
import type { Run, Step } from '../../research/run';
import type { Tone } from '../kit';

type Status = Step['status'] | ReportStatus | Exclude<Run['state'], 'finished'>;

const LOOKS: Record<Status, readonly [LucideIcon, Tone]> = {
  pending: [Circle, 'neutral'],
  running: [LoaderCircle, 'accent'],
  completed: [CircleCheck, 'accent'],
  skipped: [CircleMinus, 'neutral'],
  asking: [CircleHelp, 'info'],
  interrupted: [CirclePause, 'warning'],
  complete: [CircleCheck, 'accent'],
  partial: [TriangleAlert, 'warning'],
  unsourced: [TriangleAlert, 'warning'],
  empty: [SearchX, 'neutral'],
  failed: [CircleAlert, 'danger'],
};

export function statusOf(run: Run): Status {
  if (run.state !== 'finished') return run.state;
  const status = run.report?.status ?? 'failed';
  return status !== 'complete' && obstacleOf(run)?.kind === 'no-key' ? 'pending' : status;
}

export function toneOf(status: Status): Tone {
  return LOOKS[status][1];
}

export function StatusIcon({ status, label }: { status: Status; label?: string }): VNode {
  const [Icon, tone] = LOOKS[status];
  const semantics = label ? { role: 'img' as const, 'aria-label': label } : { 'aria-hidden': true };
  return <Icon size={15} class={`status-icon status-${status} tone-${tone}`} {...semantics} />;
}
