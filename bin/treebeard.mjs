#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';

// Browsers keep stored work per origin, so another port would show none of the user's projects.
const DEFAULT_PORT = 8733;
const HOST = '127.0.0.1';
const PAGE = new URL('../dist/index.html', import.meta.url);

const USAGE = `Usage: treebeard [--port N] [--no-open]

Serves Treebeard on this computer only, and opens it in your browser.

  --port N   Listen on port N instead of ${DEFAULT_PORT}. Each port has its own stored projects.
  --no-open  Only print the address.`;

function fail(message, exitCode = 1) {
  console.error(`treebeard: ${message}`);
  process.exit(exitCode);
}

function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: 'string', default: String(DEFAULT_PORT) },
        'no-open': { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    return fail(`${error.message}\n\n${USAGE}`, 2);
  }
}

function openBrowser(address) {
  const openers = { darwin: ['open'], win32: ['cmd', '/c', 'start', ''] };
  const [command, ...options] = openers[process.platform] ?? ['xdg-open'];
  spawn(command, [...options, address], { stdio: 'ignore', detached: true })
    .on('error', () => console.log('No browser could be started. Open the address yourself.'))
    .unref();
}

function respond(request, response) {
  const [path] = request.url.split('?');
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { allow: 'GET, HEAD' }).end();
  } else if (path !== '/' && path !== '/index.html') {
    response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
  } else {
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-cache',
      'x-frame-options': 'DENY',
    });
    response.end(readFileSync(PAGE));
  }
}

function serve(port, shouldOpen) {
  const server = createServer(respond);
  server.on('error', (error) => {
    if (error.code !== 'EADDRINUSE') fail(`cannot listen on port ${port}: ${error.message}`);
    fail(
      `port ${port} is already in use. If Treebeard is running there, open http://${HOST}:${port}/. ` +
        'Otherwise stop that program, or choose another port with --port. ' +
        'Projects stored under one port do not show under another.',
    );
  });
  server.listen(port, HOST, () => {
    const address = `http://${HOST}:${server.address().port}/`;
    console.log(`Treebeard is at ${address} (Ctrl+C stops it)`);
    if (shouldOpen) openBrowser(address);
  });
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
} else if (!/^\d+$/.test(options.port) || Number(options.port) > 65535) {
  fail(`--port takes a number up to 65535, not "${options.port}".`, 2);
} else if (!existsSync(PAGE)) {
  fail('dist/index.html is missing. Run "npm run build" first.');
} else {
  serve(Number(options.port), !options['no-open']);
}
