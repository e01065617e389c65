// Lets `npm start` and `npm test` work on a fresh clone, and after a pull that changed a dependency.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));
const locked = readJson('package-lock.json').packages;

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  return (
    existsSync(new URL(manifest, root)) && readJson(manifest).version === locked[folder].version
  );
}

if (!Object.keys(readJson('package.json').devDependencies).every(isInstalled)) {
  console.error('Installing dependencies…');
  // The flags undo settings that an outer `npm install --global` or `npm pack` passes down.
  const command = 'npm ci --include=dev --ignore-scripts --global=false --dry-run=false';
  const { status } = spawnSync(command, {
    cwd: root,
    shell: true,
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  process.exit(status ?? 1);
}
