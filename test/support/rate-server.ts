// Stands in for Frankfurter on loopback. Its figures are made up.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, beforeEach } from 'vitest';

const BANK = {
  amount: 1,
  base: 'EUR',
  date: '2026-03-02',
  rates: { USD: 1.25, GBP: 0.8, IDR: 20_000 },
};
const WIDER = [
  { date: '2026-03-03', base: 'EUR', quote: 'USD', rate: 1.2 },
  { date: '2026-03-01', base: 'EUR', quote: 'AED', rate: 4.8 },
];

export function useRateServer() {
  const service = {
    url: '',
    requests: [] as string[],
    answer: undefined as ((response: ServerResponse, path: string) => unknown) | undefined,
    usual: (response: ServerResponse, path: string) =>
      response.end(JSON.stringify(path === '/v1/latest' ? BANK : WIDER)),
  };
  const server = createServer(({ url = '' }, response) => {
    service.requests.push(url);
    response.setHeader('Access-Control-Allow-Origin', '*');
    (service.answer ?? service.usual)(response, url);
  });
  beforeAll(async () => {
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    service.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  beforeEach(() => {
    service.requests.length = 0;
    service.answer = undefined;
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return service;
}
