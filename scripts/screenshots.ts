/** Saves the manual's pictures of the sample in docs/images. Run `npm run build` first. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import UPNG from 'upng-js';
import { launchDesktop } from '../tests/desktop/harness.ts';
import { tourSample } from '../tests/desktop/tour.ts';

const PICTURES = ['forecasts', 'overview', 'import', 'index', 'topics', 'labelling', 'interventions'];

/** A palette of 256 colours makes the file much smaller. */
function withPalette(png: Uint8Array): Uint8Array {
  const image = UPNG.decode(new Uint8Array(png).buffer);
  return new Uint8Array(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

const desktop = await launchDesktop();
try {
  await desktop.page.emulateMedia({ colorScheme: 'light' });
  await tourSample(desktop, async (name) => {
    if (!PICTURES.includes(name)) return;
    await desktop.page.evaluate(
      `document.activeElement.blur(); document.querySelector('main').scrollTo(0, 0)`,
    );
    await desktop.idle();
    const picture = await desktop.page.screenshot({ animations: 'disabled' });
    writeFileSync(join(import.meta.dirname, '../docs/images', `${name}.png`), withPalette(picture));
  });
} finally {
  await desktop.close();
}
