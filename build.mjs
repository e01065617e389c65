// Bundles index.html, src/ and patterns/ into the one file dist/index.html.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';
import { deferredLibraries } from './scripts/deferred-libraries.mjs';
import { packedModules } from './scripts/packed-modules.mjs';
import { patternsForEsbuild } from './scripts/patterns-module.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const output = `${root}dist/index.html`;
const watching = process.argv.includes('--watch');

const packed = new Map();
const libraries = new Map();

function contentSecurityPolicy(scripts) {
  const hashes = scripts.map(
    (code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`,
  );
  return [
    "default-src 'none'",
    `script-src ${hashes.join(' ')}`,
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    // Users may point a provider at any gateway, including one on their own network.
    'connect-src https: http:',
    'worker-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** An escape that is there already, or else a character beyond ASCII. */
const BEYOND_ASCII = /\\[\0-\x7f]|\\?([^\0-\x7f])/g;

/** esbuild leaves such characters in regular expressions, and one doubles the script in memory. */
function asAscii(code) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(BEYOND_ASCII, (whole, character) => (character ? escaped(character) : whole));
}

/** Inside an inline script, "<!--" changes how the HTML parser looks for the closing tag. */
const forInlining = (code) => asAscii(code).replaceAll('<!--', '\\x3C!--');

/** V8 scans esbuild's wrapping arrow twice, but compiles a `function` in brackets at first sight. */
const parsedOnce = (code) => code.replace(/^"use strict";\(\(\)=>\{/, '"use strict";(function(){');

function writePage(outputFiles) {
  const textOf = (extension) =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  const script = forInlining(parsedOnce(textOf('.js')));
  const stored = [
    ...[...packed].map(([id, module]) => ({ id, ...module })),
    ...[...libraries].map(([name, text]) => {
      const code = forInlining(text);
      return { id: `library:${name}`, code, data: code };
    }),
  ].sort((a, b) => (a.id < b.id ? -1 : 1));
  const policy = contentSecurityPolicy([script, ...stored.map(({ code }) => code)]);
  const dataBlock = ({ id, data }) => `<script type="text/plain" id="${id}">${data}</script>`;
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    styles: `<style>${textOf('.css')}</style>`,
    script: `${stored.map(dataBlock).join('')}<script>${script}</script>`,
  };
  const template = readFileSync(`${root}index.html`, 'utf8');
  const page = template.replace(/<!-- build:(\w+) -->/g, (_, name) => parts[name]);
  mkdirSync(`${root}dist`, { recursive: true });
  writeFileSync(`${output}.tmp`, page);
  renameSync(`${output}.tmp`, output);
  console.error(`Built dist/index.html (${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB)`);
}

const singleFile = {
  name: 'single-file',
  setup(build) {
    build.onLoad({ filter: /src[\\/]main\.tsx$/ }, () => ({ watchFiles: [`${root}index.html`] }));
    build.onEnd(({ errors, outputFiles }) => {
      if (errors.length === 0) writePage(outputFiles);
    });
  },
};

const options = {
  absWorkingDir: root,
  outdir: 'dist',
  bundle: true,
  format: 'iife',
  target: 'es2023',
  minify: !watching && !process.argv.includes('--readable'),
  // An escape would change what `String.raw` gives, so templates become plain strings.
  supported: { 'template-literal': false },
  legalComments: 'eof',
  write: false,
  logLevel: 'warning',
};

const bundler = await context({
  ...options,
  entryPoints: ['src/main.tsx'],
  plugins: [
    patternsForEsbuild,
    packedModules(options, packed),
    deferredLibraries(options, libraries),
    singleFile,
  ],
});

if (watching) {
  await bundler.watch();
  console.error('Watching for changes. Open dist/index.html and reload it after each build.');
} else {
  await bundler.rebuild().catch(() => {
    process.exitCode = 1;
  });
  await bundler.dispose();
}
