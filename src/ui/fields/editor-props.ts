import type { Property } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import type { FieldValue } from '../../fields/values';
import type { NodeId } from '../../tree/node';

/** The key that ended the typing, or `null` when the focus left. */
type Ending = KeyboardEvent | null;

export interface FieldEditorProps {
  project: Project;
  /** Give the editor a new `key` when these change. */
  ids: readonly NodeId[];
  property: Property;
  id?: string;
  label?: string;
  placeholder?: string;
  /** In a cell: it takes the focus, every type is typed, and Enter, Tab and the arrows end it. */
  cell?: { readonly firstText?: string; readonly onEnd: (ending: Ending) => void };
}

/** What the nodes hold: one value, or with `mixed` several. */
export interface SharedValue {
  value?: FieldValue;
  mixed: boolean;
}

export type ControlProps = FieldEditorProps & SharedValue;
