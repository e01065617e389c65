import { computed, type ReadonlySignal } from '@preact/signals';
import { isDark } from '../../app/theme';
import './spatial.css';

const TOKENS = {
  surface: '--surface',
  sunken: '--surface-sunken',
  raised: '--surface-raised',
  border: '--border',
  borderStrong: '--border-strong',
  text: '--text',
  muted: '--text-muted',
  accent: '--accent',
  accentSoft: '--accent-soft',
  onAccent: '--on-accent',
  warning: '--warning',
  danger: '--danger',
  info: '--info',
  critical: '--chart-critical',
  summary: '--chart-summary',
  progress: '--chart-progress',
  order: '--chart-order',
  link: '--chart-link',
} as const;

const BRANCH_COLORS = 8;

/** The theme for views that paint their own pixels. Colours are "rgb(r, g, b)". */
export type Palette = Readonly<Record<keyof typeof TOKENS, string>> & {
  readonly font: string;
  readonly branches: readonly string[];
};

/** A token's own value is still "light-dark(…)", so an element has to wear it. */
function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  const wear = (token: string): HTMLElement => {
    const wearer = probe.appendChild(document.createElement('span'));
    wearer.style.color = `var(${token})`;
    return wearer;
  };
  const read = (wearer: HTMLElement): string => getComputedStyle(wearer).color;
  // All are dressed before any is read, so that styles are worked out once.
  const named = Object.entries(TOKENS).map(([name, token]) => [name, wear(token)] as const);
  const numbered = Array.from({ length: BRANCH_COLORS }, (_, at) => wear(`--branch-${at + 1}`));
  const colors = named.map(([name, wearer]) => [name, read(wearer)]);
  const branches = numbered.map(read);
  const font = getComputedStyle(probe).fontFamily;
  probe.remove();
  return { ...Object.fromEntries(colors), branches, font };
}

export const palette: ReadonlySignal<Palette> = computed(() => {
  isDark.value;
  return readPalette();
});

/** The colour of the top node's nth child and all under it. The top itself is -1. */
export function branchColor({ branches, accent }: Palette, branch: number): string {
  return branches[branch % branches.length] ?? accent;
}
