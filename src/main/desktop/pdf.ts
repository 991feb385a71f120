import { BrowserWindow, session } from 'electron';

const SCHEME = 'epidesk';
let printed = 0;

const FOOTER = `<div style="width: 100%; margin: 0 15mm; display: flex; justify-content: space-between; font: 8px sans-serif; color: #55626f">
<span class="title"></span><span><span class="pageNumber"></span> / <span class="totalPages"></span></span></div>`;

/** Prints a page in a hidden window that has no scripts, no bridge, and a session of its own that lives in memory. */
export async function printPdf(page: string): Promise<Uint8Array> {
  const own = session.fromPartition(`print-${printed++}`);
  own.protocol.handle(
    SCHEME,
    () => new Response(page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }),
  );
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: own, javascript: false, sandbox: true, contextIsolation: true },
  });
  try {
    await window.loadURL(`${SCHEME}://report/`);
    return await window.webContents.printToPDF({
      printBackground: true,
      preferCSSPageSize: true,
      displayHeaderFooter: true,
      headerTemplate: '<span></span>',
      footerTemplate: FOOTER,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    });
  } finally {
    window.destroy();
    own.protocol.unhandle(SCHEME);
  }
}
