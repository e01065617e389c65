// Libraries that the first screen does not need, but whose callers cannot wait for an `import()`.
// Each is stored in the page as text, and runs the moment that one of its exports is used.
import { build } from 'esbuild';

/** With the exports that the project uses. Importing another fails the build. */
const DEFERRED = {
  dompurify: ['default'],
  'fuse.js': ['default'],
  marked: ['Lexer', 'Marked'],
  papaparse: ['default'],
  tldts: ['getDomainWithoutSuffix', 'parse'],
};

async function bundle(name, options) {
  const { outputFiles } = await build({
    ...options,
    stdin: {
      contents: `
        import { ${DEFERRED[name].map((key) => `${key} as _${key}`)} } from '${name}';
        document.currentScript.exports = { ${DEFERRED[name].map((key) => `${key}: _${key}`)} };`,
      resolveDir: options.absWorkingDir,
    },
  });
  return outputFiles[0].text;
}

function standIn(name) {
  const exports = DEFERRED[name].map(
    (key) => `const _${key} = deferredExport('${name}', '${key}'); export { _${key} as ${key} };`,
  );
  return `import { deferredExport } from './src/unpack';\n${exports.join('\n')}`;
}

/** An esbuild plugin that fills `libraries` with each deferred library's code, by name. */
export function deferredLibraries(options, libraries) {
  return {
    name: 'deferred-libraries',
    setup(bundler) {
      bundler.onResolve({ filter: /^\w/ }, ({ path }) =>
        Object.hasOwn(DEFERRED, path) ? { path, namespace: 'deferred' } : null,
      );
      bundler.onLoad({ filter: /./, namespace: 'deferred' }, async ({ path }) => {
        libraries.set(path, await bundle(path, options));
        return { contents: standIn(path), resolveDir: options.absWorkingDir };
      });
    },
  };
}
