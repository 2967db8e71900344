import { realpathSync, statSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { isIP } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { contentType } from 'mime-types';
import send from 'send';
import { CONTENT_SECURITY_POLICY, SANDBOX_PAGE } from '../core/content-security';

/** The files in these are named by their contents. */
const UNCHANGING = /^\/(assets|data|models)\//;

/** Hidden files are not served, nor are links that lead outside the folder. */
function isPublic(root: string, path: string): boolean {
  try {
    const asked = decodeURIComponent(path);
    const file = realpathSync(join(root, asked));
    const names = [...asked.split(/[\\/]/), ...relative(root, file).split(sep)];
    return file.startsWith(root) && statSync(join(root, asked)).isFile() && !names.some((name) => name.startsWith('.'));
  } catch {
    return false;
  }
}

/** Another site can point its own name at this machine, and its scripts could then read the folder. */
function isOwnName({ headers: { host = '' } }: IncomingMessage, ownName: string): boolean {
  const name = host.toLowerCase().replace(/^\[|]?(:\d*)?$/g, '');
  return isIP(name) > 0 || /(^|\.)localhost$/.test(name) || name === ownName.toLowerCase();
}

/** Part of a gzipped file cannot be decompressed, so a range is taken from the plain one. */
const takesGzip = ({ headers }: IncomingMessage): boolean =>
  !headers.range && /\bgzip\b/.test(headers['accept-encoding'] ?? '');

/** `loopbackName` is the name that the server listens by, if only this machine can reach it. */
export function staticFiles(root: string, loopbackName?: string): RequestListener {
  return (request, response) => {
    const path = (request.url ?? '').replace(/[?#].*/, '').replace(/^\/$/, '/index.html');
    if (loopbackName && !isOwnName(request, loopbackName))
      return response.writeHead(403).end('Open this as localhost, or serve it to other names with --host.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    if (!isPublic(root, path)) return response.writeHead(404).end('Not found');

    const isGzipped = takesGzip(request) && isPublic(root, `${path}.gz`);
    if (isGzipped) response.setHeader('Content-Encoding', 'gzip');
    response
      .setHeader('Content-Type', contentType(extname(path)) || 'application/octet-stream')
      .setHeader('Vary', 'Accept-Encoding')
      .setHeader('Cache-Control', UNCHANGING.test(path) ? 'max-age=31536000, immutable' : 'no-cache')
      .setHeader('X-Content-Type-Options', 'nosniff')
      // These two let threads share memory, so that one run can use several cores.
      .setHeader('Cross-Origin-Opener-Policy', 'same-origin')
      .setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    // Workers take their policy from this header, and not from the page. The sandbox states its own.
    if (path !== `/${SANDBOX_PAGE}`) response.setHeader('Content-Security-Policy', CONTENT_SECURITY_POLICY);
    send(request, isGzipped ? `${path}.gz` : path, { root })
      .on('error', ({ status, headers }: { status: number; headers?: Record<string, string> }) => {
        // A read may fail halfway, when it is too late to say so.
        if (response.headersSent) return void response.destroy();
        for (const name of response.getHeaderNames()) response.removeHeader(name);
        response.writeHead(status, headers).end();
      })
      .pipe(response);
  };
}
