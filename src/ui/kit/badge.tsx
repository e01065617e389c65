import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import './tones.css';
import './badge.css';

export type Tone = 'neutral' | 'accent' | 'info' | 'warning' | 'danger';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  tooltip?: string;
  children?: ComponentChildren;
}

export function Badge({ tone = 'neutral', icon: Icon, tooltip, children }: BadgeProps): VNode {
  return (
    <span class={`badge tone-${tone}`} data-tooltip={tooltip}>
      {Icon && <Icon size={12} aria-hidden />}
      {children}
    </span>
  );
}
