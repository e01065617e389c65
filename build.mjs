// Bundles index.html, src/ and patterns/ into the one file dist/index.html.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';
import { packedModules } from './scripts/packed-modules.mjs';
import { patternsForEsbuild } from './scripts/patterns-module.mjs';

const root = fileURLToPath(new URL('.', import.meta.url));
const output = `${root}dist/index.html`;
const watching = process.argv.includes('--watch');

const packed = new Map();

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

function writePage(outputFiles) {
  const textOf = (extension) =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  // Inside an inline script, "<!--" changes how the HTML parser looks for the closing tag.
  const script = textOf('.js').replaceAll('<!--', '\\x3C!--');
  const ids = [...packed.keys()].sort();
  const policy = contentSecurityPolicy([script, ...ids.map((id) => packed.get(id).code)]);
  const dataBlock = (id) => `<script type="text/plain" id="${id}">${packed.get(id).data}</script>`;
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    styles: `<style>${textOf('.css')}</style>`,
    script: `${ids.map(dataBlock).join('')}<script>${script}</script>`,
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
  legalComments: 'eof',
  write: false,
  logLevel: 'warning',
};

const bundler = await context({
  ...options,
  entryPoints: ['src/main.tsx'],
  plugins: [patternsForEsbuild, packedModules(options, packed), singleFile],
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
