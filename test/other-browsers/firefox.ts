// Firefox, through WebDriver BiDi.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import { type Driver, findProgram, type Sandbox, WINDOW } from './driver';

const program = findProgram('firefox-esr');
const LISTENING = /BiDi listening on (ws:\S+)\s/;

function writePreferences(profile: string, proxyPort: number) {
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'dom.ipc.processPrelaunch.enabled': false,
    'ui.prefersReducedMotion': 1,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
}

async function connectTo(url: string) {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  socket.on('message', (text) => {
    const reply = JSON.parse(String(text));
    socket.emit(`reply ${reply.id}`, reply);
  });
  let lastId = 0;
  return async (method: string, params: object) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const [{ error, message, result }] = await once(socket, `reply ${id}`);
    if (error) throw new Error(`${method}: ${error}: ${message}`);
    return result;
  };
}

async function launch(sandbox: Sandbox): Promise<Driver> {
  writePreferences(sandbox.home, await sandbox.closedProxy());
  const options = ['--headless', '--no-remote', '--remote-debugging-port=0'];
  const output = sandbox.start([program, ...options, '--profile', sandbox.home, 'about:blank']);
  await expect.poll(output, { timeout: 120_000 }).toMatch(LISTENING);
  const send = await connectTo(`${LISTENING.exec(output())[1]}/session`);
  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: WINDOW });
  return {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    async run(expression) {
      const call = { expression, target: { context }, awaitPromise: true };
      const { result, exceptionDetails } = await send('script.evaluate', call);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    perform: (actions) => send('input.performActions', { context, actions }),
    screenshot: async () => (await send('browsingContext.captureScreenshot', { context })).data,
  };
}

export const firefox = { name: 'Firefox', missing: !program && 'firefox-esr', launch };
