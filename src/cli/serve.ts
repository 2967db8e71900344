import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError } from '../core/errors';

const USUAL_PORT = 5173;
const PORTS_TRIED = 20;

export async function serve({ port, host }: { port?: number; host: string }): Promise<void> {
  const site = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url));
  const server = createServer(
    sirv(site, { etag: true, setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache') }),
  );
  for (let tried = 0; !server.listening; tried++) {
    const candidate = port ?? USUAL_PORT + tried;
    await once(server.listen(candidate, host), 'listening').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE')
        throw new InputError(`Cannot listen on --host ${host}, --port ${candidate}: ${error.message}.`);
      if (port !== undefined || tried === PORTS_TRIED)
        throw new InputError(`Port ${candidate} is in use. Choose another with --port.`);
    });
  }
  const { port: chosen } = server.address() as AddressInfo;
  console.log(`Forgetting Lab is at http://${host.includes(':') ? `[${host}]` : host}:${chosen}/`);
  // Browsers keep storage by port, so a different port is worth a word.
  if (port === undefined && chosen !== USUAL_PORT)
    console.error(`Port ${USUAL_PORT} is in use. Datasets added there will not show here.`);
}
