// `virtual:patterns` lists every file in patterns/, so that a new pattern needs no registration.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const MODULE_ID = 'virtual:patterns';
const folder = fileURLToPath(new URL('../patterns', import.meta.url));

function moduleSource() {
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const imports = files.map(
    (name, index) => `import pattern${index} from ${JSON.stringify(join(folder, name))};`,
  );
  const names = files.map((_, index) => `pattern${index}`);
  return `${imports.join('\n')}\nexport default [${names.join(', ')}];`;
}

export const patternsForEsbuild = {
  name: 'patterns',
  setup(build) {
    build.onResolve({ filter: /^virtual:patterns$/ }, ({ path }) => ({
      path,
      namespace: 'patterns',
    }));
    build.onLoad({ filter: /./, namespace: 'patterns' }, () => ({
      contents: moduleSource(),
      resolveDir: folder,
      watchDirs: [folder],
    }));
  },
};

export const patternsForVitest = {
  name: 'patterns',
  resolveId: (id) => (id === MODULE_ID ? `\0${MODULE_ID}` : null),
  load: (id) => (id === `\0${MODULE_ID}` ? moduleSource() : null),
};
