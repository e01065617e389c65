import type { ComponentType } from 'preact';
import type { PanelProps } from '../app/layout';
import { DuplicatesPane } from './duplicates/duplicates-pane';
import { EvaluationPane } from './evaluation/evaluation-pane';
import { ReportPane } from './report/report-pane';
import { TracePane } from './report/trace-pane';

/**
 * By the name in the `sidePane` signal, which also labels the pane's tab at phone width.
 * Each fills a flex column and draws its own `PaneHeader`.
 */
export const SIDE_PANES: Record<string, ComponentType<PanelProps>> = {
  duplicates: DuplicatesPane,
  evaluation: EvaluationPane,
  report: ReportPane,
  trace: TracePane,
};
