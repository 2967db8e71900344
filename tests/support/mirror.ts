import { existsSync, readFileSync } from 'node:fs';
import { realData } from '../../scripts/product';
import { dataOrSkip } from './command';
import { localHub } from './hub';

/** Each address that the data folder's SOURCES.json files record, with the file there and its hashes. */
export function publishedFiles(context) {
  const found = new Map();
  for (const folder of ['tkg', 'events']) {
    JSON.parse(readFileSync(dataOrSkip(context, `${folder}/SOURCES.json`), 'utf8'), (_, value) => {
      if (value?.url) found.set(value.url, { ...value, file: value.path && realData(`${folder}/${value.path}`) });
      return value;
    });
  }
  return found;
}

/** A server on this machine that has each of the catalogue's files under its path, if the data folder has it. */
export function localMirror(context, remote, change = (_, bytes) => bytes) {
  const published = publishedFiles(context);
  return localHub((url, response) => {
    const file = published.get(remote.find(({ path }) => url === `/${path}`)?.url)?.file;
    response.writeHead(file && existsSync(file) ? 200 : 404, { 'access-control-allow-origin': '*' });
    response.end(file && change(url, readFileSync(file)));
  });
}

export const GITHUB = 'https://raw.githubusercontent.com';

/** Answers a browser's request for a pinned address with the file in the data folder. */
export function fromDataFolder(context) {
  const published = publishedFiles(context);
  return (route) =>
    route.fulfill({ path: published.get(route.request().url()).file, headers: { 'access-control-allow-origin': '*' } });
}
