import type { ComponentType } from 'preact';
import type { ViewId } from '../app/layout';
import { CanvasView } from './canvas/canvas-view';
import { Outline } from './outline/outline';
import { Space } from './space/space';
import { Table } from './table/table';

/** Each fills the plan pane, which is a flex column with `position: relative`. */
export const VIEWS: Partial<Record<ViewId, ComponentType>> = {
  outline: Outline,
  table: Table,
  '3d': Space,
  canvas: CanvasView,
};
