import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { labWith, scratch } from '../support/command';
import { localHub } from '../support/hub';

const NONE_INHERITED = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'no_proxy', 'hf_token'].flatMap((name) => [[name], [name.toUpperCase()]]),
);
const fails = async (variables, ...words) => {
  const { status, stderr } = await labWith({ ...NONE_INHERITED, ...variables }, ...words);
  expect(status).toBe(2);
  return stderr;
};

/** A model is downloaded by a worker for `run`, and by the main thread for `class`. */
const BERT = 'run --preset social-playground --jobs 1 --set encoder=frozen --set frozenModel=who/what';
const inWorker = (variables) => fails(variables, BERT, ['--out', scratch()]);
const inMain = (variables) => fails(variables, 'class --model who/what', ['--out', scratch()]);

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** A hub that has no files, with a certificate that nobody has signed, and a proxy that leads only to it. */
async function campus() {
  const [key, cert] = ['key', 'cert'].map((name) => join(scratch(), name));
  const names = '-subj /CN=hub -addext subjectAltName=IP:127.0.0.1';
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes ${names}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'pipe' });
  const hub = await portOf(
    createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, answer) =>
      answer.writeHead(404).end(),
    ),
  );
  const tunnels = [];
  const proxy = await portOf(
    createServer().on('connect', ({ url, headers }, socket) => {
      if (headers['proxy-authorization'] !== `Basic ${btoa('me:secret')}`)
        return socket.end('HTTP/1.1 407 Who\r\n\r\n');
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(hub, '127.0.0.1'), socket, () => undefined);
    }),
  );
  const variables = {
    HF_ENDPOINT: `https://127.0.0.1:${hub}`,
    FORGETTING_LAB_MIRROR: `https://127.0.0.1:${hub}`,
    HTTPS_PROXY: `http://me:secret@127.0.0.1:${proxy}`,
    NODE_EXTRA_CA_CERTS: cert,
  };
  return { variables, tunnels };
}

test('models and datasets come through HTTPS_PROXY, in every thread, unless NO_PROXY names their host', async () => {
  const { variables, tunnels } = await campus();
  expect(await inMain({ ...variables, NO_PROXY: 'other.test,127.0.0.1' })).toContain('has no config.json');
  expect(tunnels).toEqual([]);
  for (const download of [inWorker, inMain, (own) => fails(own, 'inspect icews14')]) {
    expect(await download(variables)).toMatch(/has no config.json|status 404/);
    expect(tunnels.splice(0)).toContain(new URL(variables.HF_ENDPOINT).host);
  }
});

test("a certificate that is not trusted, a proxy's refusal and a proxy that is no address are each named", async () => {
  const { variables } = await campus();
  const proxy = variables.HTTPS_PROXY;
  for (const [change, message] of [
    [{ NODE_EXTRA_CA_CERTS: undefined }, /certificate of https:.* is not trusted .*self.signed.*NODE_EXTRA_CA_CERTS/],
    [{ HTTPS_PROXY: proxy.replace('me:', 'you:') }, /Proxy.*407/],
    [{ HTTPS_PROXY: proxy.replace('http://', '') }, /HTTPS_PROXY .* such as http:/],
  ]) {
    const said = await inMain({ ...variables, ...change });
    expect(said).toMatch(message);
    expect(said).not.toContain('secret');
  }
});

test('HF_TOKEN goes to the hub, and not to where it redirects or to a mirror of datasets', async () => {
  const tokens = { hub: [], other: [] };
  const other = await localHub((_, response) => {
    tokens.other.push(response.req.headers.authorization);
    response.writeHead(404).end();
  });
  const { hub } = await localHub((_, response) => {
    tokens.hub.push(response.req.headers.authorization);
    response.writeHead(302, { location: other.hub }).end();
  });
  const variables = { HF_ENDPOINT: hub, FORGETTING_LAB_MIRROR: other.hub, HF_TOKEN: 'hf_mine' };
  await inWorker(variables);
  await fails(variables, 'inspect icews14');
  expect(tokens).toEqual({ hub: ['Bearer hf_mine'], other: [undefined, undefined] });
});

test('a column that ICEWS 2017 lacks is refused before anything is downloaded', async () => {
  const { hub, asked } = await localHub((_, response) => response.writeHead(404).end());
  const column = ['--column', 'relation=cameo code'];
  for (const words of [['inspect icews-2m'], ['table2', ['--out', scratch()]]])
    expect(await fails({ FORGETTING_LAB_MIRROR: hub }, ...words, column)).toMatch(/2017.* has no column "CAMEO Code"/);
  expect(asked).toEqual([]);
});
