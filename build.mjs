// Bundles index.html, src/ and patterns/ into the one file dist/index.html.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { context } from 'esbuild';
import { pack, splittingPlugins } from './scripts/packed-modules.mjs';
import { patternsForEsbuild } from './scripts/patterns-module.mjs';
import { workersForEsbuild } from './scripts/worker-source.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const output = `${root}dist/index.html`;
const watching = process.argv.includes('--watch');
const ENTRY = 'src/page.tsx';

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

async function writePage(result) {
  const { script: code, stored, styles } = await pack(result, ENTRY, options);
  const script = forInlining(code);
  const blocks = [...stored].map(([id, chunk]) => {
    const data = deflateRawSync(chunk, { level: 9 }).toString('base64');
    // The HTML parser gets through plain text much faster than through a script's.
    return `<template id="packed:${id}">${data}</template>`;
  });
  const allStyles = `<template id="packed:styles"><style>${styles.all}</style></template>`;
  const policy = contentSecurityPolicy([script, ...stored.values()]);
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    styles: `<style id="styles">${styles.first}</style>`,
    script: `<script>${script}</script>${allStyles}${blocks.join('')}`,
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
    build.onLoad({ filter: /src[\\/]page\.tsx$/ }, () => ({ watchFiles: [`${root}index.html`] }));
    build.onEnd(async (result) => {
      if (result.errors.length === 0) await writePage(result);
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
  entryPoints: [ENTRY],
  format: 'esm',
  splitting: true,
  chunkNames: '[hash]',
  metafile: true,
  plugins: [singleFile, patternsForEsbuild, workersForEsbuild, ...splittingPlugins()],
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
