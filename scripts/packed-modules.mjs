// The heaviest `import()` targets are bundled apart and stored deflated in the page. That keeps the
// file small, and the browser does not even scan them until they are used.
import { relative, resolve, sep } from 'node:path';
import { deflateSync } from 'node:zlib';
import { build } from 'esbuild';

const PACKED = [
  'src/providers/gemini/adapter',
  'src/providers/chatgpt/adapter',
  'src/providers/claude/adapter',
  'src/ui/space/scene',
];

/** Packed too. Each exports one function, `run`, and every call of it gets a worker of its own. */
const IN_WORKERS = ['src/formats/table/read-workbook'];

const HAND_OVER_EXPORTS = 'document.currentScript.exports = packed;';
const ANSWER_MESSAGE = `onmessage = ({ data }) => packed.run(data).then(
  (result) => postMessage({ result }),
  (error) => postMessage({ problem: error.message }));`;

/** A packed module gets its own copy of what it imports, so it must import nothing with state. */
const STATEFUL = /^src\/app\/|node_modules\/@?preact/;

async function pack(path, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [`./${path}`],
    globalName: 'packed',
    banner: { js: '(() => {' },
    footer: { js: `${IN_WORKERS.includes(path) ? ANSWER_MESSAGE : HAND_OVER_EXPORTS} })();` },
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  const stateful = inputs.find((input) => STATEFUL.test(input));
  if (stateful) throw new Error(`${path} is packed, so it must not import ${stateful}.`);
  const code = outputFiles[0].text;
  return { code, inputs, data: deflateSync(code, { level: 9 }).toString('base64') };
}

/** `import()` resolves a module that exports `then` to whatever that gives. */
const standIn = (id) => `
  import { unpack } from './src/unpack';
  const loading = unpack(${JSON.stringify(id)});
  export const then = (resolve, reject) => loading.then(resolve, reject);`;

const workerStandIn = (id) => `
  import { runInWorker } from './src/unpack';
  export const run = (input) => runInWorker(${JSON.stringify(id)}, input);`;

/** An esbuild plugin that fills `modules` with each packed module's code and data, by id. */
export function packedModules(options, modules) {
  const root = options.absWorkingDir;
  return {
    name: 'packed-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
        if (kind !== 'dynamic-import') return null;
        const target = relative(root, resolve(resolveDir, path)).replaceAll(sep, '/');
        const isPacked = PACKED.includes(target) || IN_WORKERS.includes(target);
        return isPacked ? { path: target, namespace: 'packed' } : null;
      });
      bundler.onLoad({ filter: /./, namespace: 'packed' }, async ({ path }) => {
        const { inputs, ...module } = await pack(path, options);
        modules.set(path, module);
        const watchFiles = inputs.map((input) => resolve(root, input));
        const contents = IN_WORKERS.includes(path) ? workerStandIn(path) : standIn(path);
        return { contents, resolveDir: root, watchFiles };
      });
    },
  };
}
