// WebKitGTK, through classic WebDriver. It has no headless mode, so it draws on Xvfb.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from 'vitest';
import { type Driver, findProgram, listenOnLoopback, type Sandbox, WINDOW } from './driver';

const program = findProgram('WebKitWebDriver');
const xvfb = findProgram('Xvfb');
const PATIENCE = { timeout: 120_000 };
const DISPLAY_NUMBER = /^(\d+)\n/m;

async function startDisplay(sandbox: Sandbox) {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`;
  const output = sandbox.start([xvfb, '-displayfd', '1', '-screen', '0', screen]);
  await expect.poll(output, PATIENCE).toMatch(DISPLAY_NUMBER);
  return `:${DISPLAY_NUMBER.exec(output())[1]}`;
}

async function freePort() {
  const server = createServer();
  const port = await listenOnLoopback(server);
  await once(server.close(), 'close');
  return port;
}

async function launch(sandbox: Sandbox): Promise<Driver> {
  const DISPLAY = await startDisplay(sandbox);
  const proxy = `127.0.0.1:${await sandbox.closedProxy()}`;
  const port = await freePort();
  // Drawing through a software GPU is several times slower than drawing without one.
  sandbox.start([program, `--port=${port}`], { DISPLAY, WEBKIT_DISABLE_COMPOSITING_MODE: '1' });

  async function send(path: string, body?: object) {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  await expect.poll(() => send('status'), PATIENCE).toHaveProperty('ready', true);
  const alwaysMatch = {
    proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy, noProxy: ['127.0.0.1'] },
    timeouts: { script: PATIENCE.timeout },
  };
  const { sessionId } = await send('session', { capabilities: { alwaysMatch } });
  const session = `session/${sessionId}`;
  await send(`${session}/window/rect`, WINDOW);
  return {
    goto: (url) => send(`${session}/url`, { url }),
    run: (expression) =>
      send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    perform: (actions) => send(`${session}/actions`, { actions }),
    screenshot: () => send(`${session}/screenshot`),
  };
}

export const webkit = {
  name: 'WebKitGTK',
  missing: (!program && 'webkit2gtk-driver') || (!xvfb && 'xvfb'),
  launch,
};
