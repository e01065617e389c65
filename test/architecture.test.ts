import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';

/** The folders of src/, from the top down. One may import those of the rows above its own. */
const ROWS = [
  ['common'],
  ['text'],
  ['fields'],
  ['evidence'],
  ['tree'],
  ['merge', 'formats', 'providers'],
  ['research'],
  ['workflows'],
  ['storage', 'assistant'],
  ['app'],
  ['ui'],
];
const rowOf = (folder: string) => ROWS.findIndex((row) => row.includes(folder));

const IMPORT = /^(?:import|export) (type )?(?:[^;']*? from )?'(\.[^']+)'|import\('(\.[^']+)'\)/gm;

const folderOf = (path: string) => relative('src', path).split(sep)[0];

function forbiddenImports(file: string, code: string) {
  const from = folderOf(file);
  return [...code.matchAll(IMPORT)].flatMap(([, , staticPath, dynamicPath]) => {
    const to = folderOf(join(dirname(file), staticPath ?? dynamicPath));
    return to === from || rowOf(to) < rowOf(from) ? [] : [`${file} imports ${to}`];
  });
}

it('notices an import against the arrows', () => {
  const code = "import { x } from '../app/x';\nimport type { Y } from '../text/y';";
  const file = join('src', 'tree', 'a.ts');
  expect(forbiddenImports(file, code)).toEqual([`${file} imports app`]);
});

it('keeps every import along the arrows', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.includes(sep) && /\.tsx?$/.test(name) && !/\.test\./.test(name))
    .map((name) => join('src', name));
  expect(files.flatMap((file) => forbiddenImports(file, readFileSync(file, 'utf8')))).toEqual([]);
});
