// The one site and the one browser that all of a test run shares. Each test has a browser profile of its own.
import { chromium } from 'playwright';
import { launchOptions } from '../../scripts/chromium';
import { serveSite } from '../../scripts/product';

/** Names under .test stand for other machines of a classroom. No other name resolves. */
const NAMES = '--host-resolver-rules=MAP *.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1';

export default async function start({ provide }) {
  const browser = await chromium.launchServer({ ...launchOptions(NAMES), host: '127.0.0.1' });
  const site = await serveSite();
  provide('site', site.url);
  provide('browser', browser.wsEndpoint());
  return () => (site.stop(), browser.close());
}
