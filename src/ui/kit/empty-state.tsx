import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import './empty-state.css';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ComponentChildren;
  actions?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): VNode {
  return (
    <div class="empty-state">
      {Icon && (
        <span class="empty-state-icon">
          <Icon size={20} aria-hidden />
        </span>
      )}
      <p class="empty-state-title">{title}</p>
      {children && <div class="muted">{children}</div>}
      {actions && <div class="empty-state-actions">{actions}</div>}
    </div>
  );
}
