// `import defer * as name from '…'` runs a module when one of its exports is first used. Neither
// esbuild nor Node does that yet, so each way of running the source says what to make of it.
import { readFile } from 'node:fs/promises';

const DEFERRED_IMPORT = /^import defer \* as (\w+) from ('[^']+');$/gm;
const AS_PLAIN_IMPORT = 'import * as $1 from $2;';

/** An esbuild plugin. Unless told otherwise, it imports such modules at once. */
export function deferredImportsForEsbuild(replacement = AS_PLAIN_IMPORT) {
  return {
    name: 'deferred-imports',
    setup(build) {
      build.onLoad({ filter: /\.tsx?$/, namespace: 'file' }, async ({ path }) => ({
        contents: (await readFile(path, 'utf8')).replace(DEFERRED_IMPORT, replacement),
        loader: 'default',
      }));
    },
  };
}

export const deferredImportsForVitest = {
  name: 'deferred-imports',
  enforce: 'pre',
  transform: (code) => ({ code: code.replace(DEFERRED_IMPORT, AS_PLAIN_IMPORT), map: null }),
};
