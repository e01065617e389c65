// Two modules list every file in patterns/, so that a new pattern needs no registration.
// `virtual:pattern-guides` has the keys that the first screen does without.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('../patterns', import.meta.url));

const PARTS = new Map([
  [
    'virtual:patterns',
    ({ usualFields, starterRows, ...pattern }) => ({ totalField: 'cost', ...pattern }),
  ],
  [
    'virtual:pattern-guides',
    ({ key, usualFields, starterRows }) => ({ key, usualFields, starterRows }),
  ],
]);

const patternFiles = () =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));

function moduleSource(id) {
  const patterns = patternFiles().map((file) => JSON.parse(readFileSync(file, 'utf8')));
  // The browser reads JSON faster than it compiles the same data as code.
  const json = JSON.stringify(patterns.map(PARTS.get(id)));
  return `export default JSON.parse(${JSON.stringify(json)});`;
}

export const patternsForEsbuild = {
  name: 'patterns',
  setup(build) {
    build.onResolve({ filter: /^virtual:pattern/ }, ({ path }) => ({
      path,
      namespace: 'patterns',
    }));
    build.onLoad({ filter: /./, namespace: 'patterns' }, ({ path }) => ({
      contents: moduleSource(path),
      watchDirs: [folder],
      watchFiles: patternFiles(),
    }));
  },
};

export const patternsForVitest = {
  name: 'patterns',
  resolveId: (id) => (PARTS.has(id) ? `\0${id}` : null),
  load: (id) => (PARTS.has(id.slice(1)) ? moduleSource(id.slice(1)) : null),
};
