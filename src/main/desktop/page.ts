import { protocol } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const scheme = 'epidesk';

/** The page has an origin of its own: under `file:`, the policy's 'self' would mean every file on the disk. */
export const pageOrigin = `${scheme}://app`;

const contentPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  // naive-ui writes its styles into the page as it runs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const mediaTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(): void {
  const folder = join(import.meta.dirname, '../renderer');
  protocol.handle(scheme, async ({ url }) => {
    // Parsing resolves every `..`, and the path is not decoded afterwards, so it stays inside the folder.
    const { pathname } = new URL(url);
    const body = await readFile(join(folder, pathname)).catch(() => null);
    return new Response(body, {
      status: body ? 200 : 404,
      headers: {
        'Content-Type': mediaTypes[extname(pathname)] ?? 'application/octet-stream',
        'Content-Security-Policy': contentPolicy,
        'X-DNS-Prefetch-Control': 'off',
      },
    });
  });
}
