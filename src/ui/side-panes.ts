import type { ComponentType } from 'preact';
import type { PanelProps } from '../app/layout';
import { DuplicatesPane } from './duplicates/duplicates-pane';
import { EvaluationPane } from './evaluation/evaluation-pane';
import { ReportPane } from './report/report-pane';
import { TracePane } from './report/trace-pane';

/** By the name in the `sidePane` signal. Each fills a flex column and draws its own `PaneHeader`. */
export const SIDE_PANES: Record<string, ComponentType<PanelProps>> = {
  duplicates: DuplicatesPane,
  evaluation: EvaluationPane,
  report: ReportPane,
  trace: TracePane,
};
