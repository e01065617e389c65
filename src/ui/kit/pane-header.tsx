import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { IconButton } from './button';
import './pane-header.css';

interface PaneHeaderProps {
  title: ComponentChildren;
  /** Controls at the right. */
  children?: ComponentChildren;
  onClose?: () => void;
  closeLabel?: string;
}

/** The top line of a pane. All panes use it, so that their headers line up. */
export function PaneHeader({ title, children, onClose, closeLabel }: PaneHeaderProps): VNode {
  return (
    <div class="pane-header">
      <h2 class="truncate">{title}</h2>
      {children}
      {onClose && <IconButton icon={X} label={closeLabel ?? 'Close'} onClick={onClose} />}
    </div>
  );
}
