import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Tone } from './badge';
import './tones.css';
import './notice.css';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  info: Info,
  accent: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** Buttons that offer the way out. */
  actions?: ComponentChildren;
  role?: 'alert' | 'status';
  children: ComponentChildren;
}

export function Notice({ tone = 'info', icon, actions, role, children }: NoticeProps): VNode {
  const Icon = icon ?? ICONS[tone];
  return (
    <div class={`notice tone-${tone}`} role={role}>
      <Icon size={15} aria-hidden />
      <div class="notice-content">
        <div class="notice-text">{children}</div>
        {actions && <div class="notice-actions">{actions}</div>}
      </div>
    </div>
  );
}
