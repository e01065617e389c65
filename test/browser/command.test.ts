import { type ChildProcess, execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { outlineOf, useBrowser } from '../support/page';

const { openPage } = useBrowser();
const COMMAND = 'bin/treebeard.mjs';
const servers: ChildProcess[] = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.kill();
});

async function serve(command = COMMAND) {
  const server = spawn(process.execPath, [command, '--port', '0', '--no-open']);
  servers.push(server);
  const [output] = await once(server.stdout, 'data');
  return new URL(String(output).match(/http:\S+/)?.[0] ?? '');
}

const run = (...options: string[]) =>
  spawnSync(process.execPath, [COMMAND, ...options], { encoding: 'utf8' });

it('serves the page on loopback, and nothing else', async () => {
  const address = await serve();
  expect(address.hostname).toBe('127.0.0.1');
  const page = await openPage({ url: address.href });
  expect((await outlineOf(page)).children).toEqual([]);
  expect((await fetch(new URL('/package.json', address))).status).toBe(404);
});

it('says so when the port is busy', async () => {
  const { port } = await serve();
  const { status, stderr } = run('--port', port, '--no-open');
  expect([status, stderr]).toEqual([1, expect.stringContaining(`port ${port} is already in use`)]);
});

it.each([
  [['--port', 'abc'], /takes a number/],
  [['--prot'], /Usage: treebeard/],
])('refuses %s', (options, message) => {
  expect(run(...options)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

it('works when installed elsewhere from a packed file', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'treebeard-'));
  try {
    execSync(`npm pack --silent --ignore-scripts --pack-destination "${folder}"`);
    writeFileSync(join(folder, 'package.json'), '{}');
    execSync(
      `npm install --offline --no-audit ./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`,
      { cwd: folder },
    );
    const address = await serve(join(folder, 'node_modules/treebeard-research', COMMAND));
    expect(await (await fetch(address)).text()).toContain('<title>Treebeard</title>');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
