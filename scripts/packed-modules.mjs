// esbuild splits the page at each `import defer` and `import()`. The chunks that the first screen
// needs become its script. The rest are stored deflated, and src/unpack.ts runs them on first use.
// That keeps the file small, and the browser does not even scan them before.
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { deferredImportsForEsbuild } from './deferred-imports.mjs';

/** Running a script of its own costs more than scanning this much, so such chunks share bundles. */
const SMALL_CHUNK = 4000;
const BUNDLE = 8000;

const IMPORT = /^\s*import\s*(?:\{([^}]*)\}\s*from\s*)?"\.\/([^"]+)\.js";/;
const EXPORT = /export\s*\{([^}]*)\};(?=\s*(?:\/\*!|$))/;
const LATER_IMPORT = /(__unpacker\.deferred\()?import\("\.\/([^"]+)\.js"\)/g;

const CHUNK_ID = /"([A-Z\d]{8})"/g;

const idOf = (path) => basename(path, '.js');
const isOutright = ({ kind }) => kind === 'import-statement';

/** A chunk as a function that gives its exports. They are copied, so none may be reassigned. */
function asFunction(chunk, neededFor, runsAnyway) {
  let imports = '';
  let body = chunk;
  for (let found = IMPORT.exec(body); found; found = IMPORT.exec(body)) {
    const [whole, names = '', id] = found;
    if (names) imports += `var{${names.replaceAll(' as ', ':')}}=__unpacker.load("${id}");`;
    else if (!runsAnyway.has(id)) imports += `__unpacker.load("${id}");`;
    body = body.slice(whole.length);
  }
  body = body
    .replace(EXPORT, (_, names) => `return{${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}}`)
    .replace(LATER_IMPORT, (_, deferred, id) =>
      deferred ? `${deferred}"${id}"` : `__unpacker.later(${JSON.stringify(neededFor(id))})`,
    );
  return `function(__unpacker){"use strict";${imports}${body}\n}`;
}

/** The chunks that one imports outright, each before those that need it, and then itself. */
function neededBy(path, outputs, ordered = new Set()) {
  for (const imported of outputs[path].imports) {
    const isNew = isOutright(imported) && !ordered.has(imported.path);
    if (isNew) neededBy(imported.path, outputs, ordered);
  }
  return ordered.add(path);
}

/** Every chunk, with those that are unpacked together side by side. */
function inOrderOfUse(main, outputs) {
  const ordered = neededBy(main, outputs);
  for (const path of ordered) {
    for (const imported of outputs[path].imports) {
      if (imported.path in outputs) neededBy(imported.path, outputs, ordered);
    }
  }
  return [...ordered].map(idOf);
}

/** Short names. That of a small chunk starts with its bundle's: "7.2". */
function namesFor(ids, isSmall, sizeOf) {
  const names = new Map();
  let bundle = { size: BUNDLE };
  for (const id of ids) {
    const name = names.size.toString(36);
    if (isSmall(id) && bundle.size >= BUNDLE) bundle = { name, size: 0 };
    if (isSmall(id)) bundle.size += sizeOf(id);
    names.set(id, isSmall(id) ? `${bundle.name}.${name}` : name);
  }
  return names;
}

async function bundleApart(options, entry, globalName) {
  const { outputFiles } = await build({ ...options, entryPoints: [`./${entry}`], globalName });
  return outputFiles[0].text;
}

/** All the styles, and those of the first screen alone, in the same order. */
async function stylesOf({ outputFiles, metafile: { outputs } }, main, options) {
  const { cssBundle } = outputs[main];
  const inputs = [...neededBy(main, outputs)].flatMap((path) => Object.keys(outputs[path].inputs));
  const contents = Object.keys(outputs[cssBundle].inputs)
    .filter((path) => inputs.includes(path))
    .map((path) => `@import "./${path}";`)
    .join('');
  const stdin = { contents, loader: 'css', resolveDir: options.absWorkingDir };
  const [first] = (await build({ ...options, stdin })).outputFiles;
  const all = outputFiles.find(({ path }) => path === resolve(options.absWorkingDir, cssBundle));
  return { first: first.text, all: all.text };
}

/** The esbuild plugins that the page is split with. */
export function splittingPlugins() {
  return [deferredImportsForEsbuild('const $1 = __unpacker.deferred(import($2));')];
}

/** Gives the page's own script, its styles, and by id the code of each part that is stored for later. */
export async function pack(result, entry, options) {
  const { outputFiles } = result;
  const { outputs } = result.metafile;
  const paths = new Map(Object.keys(outputs).map((path) => [idOf(path), path]));
  const main = Object.keys(outputs).find((path) => outputs[path].entryPoint === entry);
  const first = [...neededBy(main, outputs)].map(idOf);
  const neededFor = (id) =>
    [...neededBy(paths.get(id), outputs)]
      .map(idOf)
      .filter((one) => one === id || !first.includes(one));
  // esbuild has an entry import every chunk beneath it, which would be a tenth of all the code.
  const runsAnyway = (id) => {
    const imported = outputs[paths.get(id)].imports.filter(isOutright).map(({ path }) => path);
    const beneath = imported.flatMap((path) => [...neededBy(path, outputs)].slice(0, -1));
    return new Set([...first, ...beneath.map(idOf)]);
  };
  const chunks = new Map(
    outputFiles
      .filter(({ path }) => path.endsWith('.js'))
      .map(({ path, text }) => [idOf(path), asFunction(text, neededFor, runsAnyway(idOf(path)))]),
  );
  const sizeOf = (id) => chunks.get(id).length;
  const isSmall = (id) => !first.includes(id) && sizeOf(id) < SMALL_CHUNK;
  const names = namesFor(inOrderOfUse(main, outputs), isSmall, sizeOf);
  const renamed = (code) =>
    code.replace(CHUNK_ID, (whole, id) => (names.has(id) ? `"${names.get(id)}"` : whole));
  const bundles = new Map();
  const stored = new Map();
  for (const [id, name] of names) {
    if (first.includes(id)) continue;
    const code = renamed(chunks.get(id));
    const [bundle] = name.split('.');
    if (isSmall(id)) bundles.set(bundle, [...(bundles.get(bundle) ?? []), `"${name}":${code}`]);
    else stored.set(name, `document.currentScript.chunk=(${code})`);
  }
  for (const [name, parts] of bundles) {
    stored.set(name, `document.currentScript.chunk=()=>({${parts}})`);
  }
  // V8 compiles a function in brackets at first sight, instead of scanning it twice.
  const definitions = renamed(
    first.map((id) => `unpacker.define("${id}",(${chunks.get(id)}));`).join(''),
  );
  const unpacker = await bundleApart(options, 'src/unpack', 'unpack');
  const inflate = await bundleApart(options, 'src/unpack-inflate', 'inflate');
  const start = `var unpacker=new unpack.Unpacker(()=>{${inflate}return inflate.inflateSync});`;
  const script = `(function(){${unpacker}${start}${definitions}})();`;
  return { script, stored, styles: await stylesOf(result, main, options) };
}
