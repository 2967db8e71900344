/**
 * No script runs but the site's own. KaTeX and Plotly write styles inline, and datasets and models come over https
 * from hosts that redirect to others.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self' https: blob: data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The one file of the site with another policy. It has no script, and plug-ins run under it. */
export const SANDBOX_PAGE = 'sandbox.html';
