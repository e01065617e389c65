// Playwright drives only its own builds of Firefox and WebKit, so a system's are driven by hand.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

export const WINDOW = { width: 1440, height: 900 };

/** What WebDriver and WebDriver BiDi have in common. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  /** The value of an expression that promises a string. */
  run(expression: string): Promise<string>;
  /** Real input, as WebDriver's action sources. */
  perform(actions: object[]): Promise<unknown>;
  /** A PNG, in base 64. */
  screenshot(): Promise<string>;
}

export function findProgram(name: string) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export async function listenOnLoopback(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Ends its process group once its input closes, so also when the tests are killed. */
const WATCHDOG = '"$@" </dev/null & cat >/dev/null; kill -TERM 0';

/** A browser's processes, home folder and proxy, which all end with `close`. */
export class Sandbox {
  readonly home = mkdtempSync(join(tmpdir(), 'treebeard-browser-'));
  readonly #proxy = createServer((socket) => socket.destroy());
  readonly #stops: (() => Promise<unknown>)[] = [];

  /** The port of a proxy that hangs up on everyone: with it, only loopback is reached. */
  closedProxy() {
    return listenOnLoopback(this.#proxy);
  }

  /** Gives a function that reads what the program has printed so far. */
  start(command: string[], settings: Record<string, string> = {}) {
    const env = { PATH: process.env.PATH, HOME: this.home, TMPDIR: this.home, ...settings };
    const child = spawn('sh', ['-c', WATCHDOG, 'sh', ...command], { env, detached: true });
    const ended = once(child, 'exit');
    this.#stops.push(() => {
      child.stdin.end();
      return ended;
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        output += text;
      });
    return () => output;
  }

  async close() {
    await Promise.all(this.#stops.map((stop) => stop()));
    this.#proxy.close();
    rmSync(this.home, { recursive: true, maxRetries: 10 });
  }
}
