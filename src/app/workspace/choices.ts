import type { ProjectInfo } from '../../tree/node';
import { PATTERNS, patternFor } from '../../tree/patterns';
import { projectOf, rootOf } from '../../tree/tree';
import type { App } from '../app';

const FIRST_PATTERNS = ['generic', 'capex'];

/** The planner's usual two, then the rest by name. */
export const PATTERN_CHOICES = [
  ...FIRST_PATTERNS.map(patternFor),
  ...PATTERNS.filter(({ key }) => !FIRST_PATTERNS.includes(key)).sort((a, b) =>
    a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1,
  ),
];

/** Every currency that the browser knows, and `current` even if it does not. */
export function currencyChoices(current: string): { value: string; label: string }[] {
  const names = new Intl.DisplayNames('en', { type: 'currency' });
  const known = Intl.supportedValuesOf('currency');
  const choices = known.map((code) => ({ value: code, label: `${code} · ${names.of(code)}` }));
  return known.includes(current) ? choices : [{ value: current, label: current }, ...choices];
}

/** Reading it in a component follows edits. */
export function openProjectInfo(app: App): ProjectInfo & { name: string } {
  const tree = app.project.value.liveTree;
  return { ...projectOf(tree), name: rootOf(tree).name };
}
