// The built site is served once for a whole test run.
import { serveSite } from '../../scripts/product';

export default async function start({ provide }) {
  const { url, stop } = await serveSite();
  provide('site', url);
  return stop;
}
