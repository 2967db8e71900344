import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import { InputError } from '../../core/errors';
import { isClassFolder, SITE } from '../site';

const USUAL_PORT = 5173;
const PORTS_TRIED = 20;
const EVERYWHERE = ['0.0.0.0', '::'];

/** The addresses to show to a class. Real networks come before those of containers. */
export function addressesOf(host: string, port: number, interfaces = networkInterfaces()): string[] {
  const own = Object.entries(interfaces)
    .sort(([a], [b]) => Number(isVirtual(a)) - Number(isVirtual(b)))
    .flatMap(([, addresses = []]) => addresses.filter(({ family, internal }) => family === 'IPv4' && !internal))
    .map(({ address }) => address);
  const names = !EVERYWHERE.includes(host) ? [host] : own.length > 0 ? own : ['localhost'];
  return names.map((name) => `http://${name.includes(':') ? `[${name}]` : name}:${port}/`);
}

const isVirtual = (name: string): boolean => /^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|tailscale)/i.test(name);

function printQrCode([first, ...others]: string[]): void {
  // The blocks are the code's light squares, whatever the terminal's own colours.
  const whiteOnBlack = (line: string): string => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line);
  console.log(renderUnicodeCompact(first, { border: 3 }).split('\n').map(whiteOnBlack).join('\n'));
  if (others.length > 0) console.log(`If the room cannot reach that, this machine is also at ${others.join(' and ')}`);
  if (/\/\/(localhost|127\.|\[::1)/.test(first)) console.log('Only this machine can reach that address.');
  console.log('On other machines the lab trains on the CPU, since the GPU and offline use need HTTPS.');
}

export async function serve(folder = SITE, { port, host }: { port?: number; host?: string | true }): Promise<void> {
  if (!isClassFolder(folder))
    throw new InputError(`${folder} is not a class folder. \`forgetting-lab class --out ${folder}\` writes one.`);
  const listening = host === true ? EVERYWHERE[0] : (host ?? '127.0.0.1');
  // Its table of file types is large, and no other command needs it.
  const { staticFiles } = await import('../static-files');
  const server = createServer();
  for (let tried = 0; !server.listening; tried++) {
    const candidate = port ?? USUAL_PORT + tried;
    await once(server.listen(candidate, listening), 'listening').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE')
        throw new InputError(`Cannot listen on --host ${listening}, --port ${candidate}: ${error.message}.`);
      if (port !== undefined || tried === PORTS_TRIED)
        throw new InputError(`Port ${candidate} is in use. Choose another with --port.`);
    });
  }
  const { port: chosen, address } = server.address() as AddressInfo;
  server.on('request', staticFiles(realpathSync(folder), /^(127\.|::1$)/.test(address) ? listening : undefined));
  const addresses = addressesOf(listening, chosen);
  console.log(`Forgetting Lab is at ${addresses[0]}`);
  if (host) printQrCode(addresses);
  // Browsers keep storage by port.
  if (port === undefined && chosen !== USUAL_PORT)
    console.error(`Port ${USUAL_PORT} is in use. Datasets added there will not show here.`);
}
