import { afterAll, expect, inject, onTestFinished } from 'vitest';
import { launchBrowser } from '../../../scripts/product';
import { HUB } from '../../../src/pretrained/host';
import { watchTrainers } from './hold';

/** A wait is no test of speed, and must outlast a slow machine that is busy with other tests. */
export const PATIENCE_MS = 180_000;

/** Names under .test stand for other machines of a classroom. No other name resolves. */
const NAMES = '--host-resolver-rules=MAP *.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1';

/** One serves every test of this process, and ends with it. */
let browser;

async function newProfile(options) {
  browser ??= launchBrowser(NAMES);
  return (await browser).newContext({ viewport: { width: 1366, height: 650 }, serviceWorkers: 'block', ...options });
}

/** A profile for a file's tests to share, so that a run which one has trained is there for the next. */
export function sharedProfile(options) {
  let profile;
  afterAll(async () => (await profile)?.close());
  return () => (profile ??= newProfile(options));
}

const wordsOf = (page) =>
  page
    .locator('.status:visible, [role=alert]:visible')
    .allTextContents()
    .catch(() => []);

/** Fails the test if the page throws, breaches its policy, or asks for an address that does not begin as allowed. */
function guard(page, allowed) {
  const [problems, unanswered] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  // A sandbox begins with a request for a blob, to see that it is refused.
  page.on(
    'console',
    (line) => /^(?!.*blob:null).*Content Security Policy/s.test(line.text()) && problems.push(line.text()),
  );
  page.on('requestfailed', (request) => unanswered.push(`${request.url()}: ${request.failure().errorText}`));
  page.context().on('request', (request) => {
    const url = request.url();
    if (/^http/.test(url) && !allowed.some((start) => url.startsWith(start))) problems.push(url);
  });
  onTestFinished(async ({ task }) => {
    // A wait that runs out says only what it wanted, and not what was there instead.
    const [failure] = task.result.errors ?? [];
    if (failure) failure.message += `\nThe page said: ${JSON.stringify([...(await wordsOf(page)), ...unanswered])}`;
    await page.close();
    expect(problems).toEqual([]);
  });
}

/** Opens the built site with empty storage. Options that are not named here are Playwright's, for the new profile. */
export async function open({
  site = inject('site'),
  address = site.includes('#') ? '' : '#/lab',
  /** Another page, whose profile and storage this one shares. */
  beside,
  /** Or else, one from `sharedProfile`. */
  profile,
  /** A function to run in the page before its own scripts. */
  beforeLoad,
  /** The task at which training waits: see hold.ts. */
  holdAt,
  /** How many the page is told there are. A second worker takes longer to start than most tests train. */
  cores = 1,
  /** Handles requests to `host`, which are otherwise refused. */
  answer,
  host = HUB,
  ...options
} = {}) {
  const context = beside?.context() ?? (await (profile ?? newProfile)(options));
  if (!beside && !profile) onTestFinished(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  guard(page, [new URL('/', site).href, ...(answer ? [`${host}/`] : [])]);
  if (answer) await page.route(`${host}/**`, answer);
  if (beforeLoad) await page.addInitScript(beforeLoad);
  if (holdAt) await page.addInitScript(watchTrainers, holdAt);
  await page.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), cores);
  await page.goto(site + address);
  return page;
}
