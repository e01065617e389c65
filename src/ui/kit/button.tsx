import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps, VNode } from 'preact';
import { formatShortcut } from '../../app/editing/shortcuts';
import { classes } from './classes';
import './button.css';

export type ButtonProps = ComponentProps<'button'> & {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
};

export function Button({
  variant = 'secondary',
  small,
  icon: Icon,
  children,
  ...rest
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      {...rest}
      class={classes('button', `button-${variant}`, small && 'button-small', rest.class)}
    >
      {Icon && <Icon size={small ? 14 : 15} aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = ButtonProps & {
  icon: LucideIcon;
  /** The accessible name, and the tooltip unless `tooltip` says more. */
  label: string;
  tooltip?: string;
  shortcut?: string;
};

export function IconButton({ label, tooltip, shortcut, ...rest }: IconButtonProps): VNode {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      data-tooltip={tooltip ?? label}
      data-shortcut={shortcut && formatShortcut(shortcut)}
      {...rest}
      class={classes('button-icon', rest.class)}
    />
  );
}
