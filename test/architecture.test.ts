import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';

/** Each folder of src/, and the folders that it may take values from, besides common/. */
const MAY_IMPORT: Record<string, string[]> = {
  common: [],
  tree: [],
  evidence: [],
  merge: ['tree', 'evidence'],
  formats: ['tree', 'evidence'],
  providers: ['evidence'],
  research: ['providers', 'evidence'],
  workflows: ['research', 'merge', 'tree', 'evidence'],
  storage: ['tree', 'research'],
  assistant: ['tree', 'merge', 'research', 'workflows'],
};
const CORE = Object.keys(MAY_IMPORT);
MAY_IMPORT.app = CORE;
MAY_IMPORT.ui = ['app'];

const IMPORT = /^(?:import|export) (type )?(?:[^;']*? from )?'(\.[^']+)'|import\('(\.[^']+)'\)/gm;

const folderOf = (path: string) => relative('src', path).split(sep)[0];

function forbiddenImports(file: string, code: string) {
  const from = folderOf(file);
  return [...code.matchAll(IMPORT)].flatMap(([, typeOnly, staticPath, dynamicPath]) => {
    const to = folderOf(join(dirname(file), staticPath ?? dynamicPath));
    const givesValues = [from, 'common', ...MAY_IMPORT[from]].includes(to);
    const allowed = givesValues || (typeOnly && CORE.includes(to));
    return allowed ? [] : [`${file} imports ${to}`];
  });
}

it('notices an import against the arrows', () => {
  const code = "import { x } from '../app/x';\nimport type { Y } from '../merge/y';";
  const file = join('src', 'tree', 'a.ts');
  expect(forbiddenImports(file, code)).toEqual([`${file} imports app`]);
});

it('keeps every import along the arrows', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.includes(sep) && /\.tsx?$/.test(name) && !/\.test\./.test(name))
    .map((name) => join('src', name));
  expect(files.flatMap((file) => forbiddenImports(file, readFileSync(file, 'utf8')))).toEqual([]);
});
