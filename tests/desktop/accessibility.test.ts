import axe from 'axe-core';
import { afterAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';
import { tourSample } from './tour.ts';

/** Runs in the page: what axe-core finds, and whether the screen is wider than the window. */
async function findFaults(options: axe.RunOptions): Promise<string[]> {
  // Contrast is that of the colours at rest.
  for (const animation of document.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
  const { violations, passes } = await (window as any).axe.run({ ...options, resultTypes: ['violations'] });
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  if (!passes.some(({ id }) => id === 'color-contrast')) faults.push('No contrast was measured.');
  for (const area of document.querySelectorAll('html, main'))
    if (area.scrollWidth > area.clientWidth) faults.push(`overflow: ${area.tagName}`);
  return faults;
}

describeDesktop('accessibility', () => {
  let desktop: Desktop;
  afterAll(() => desktop?.close());

  test('every screen of the sample works by keyboard, fits and passes axe-core, in light and dark', async () => {
    desktop = await launchDesktop();
    const { page } = desktop;
    await page.evaluate(axe.source);
    const faults: string[] = [];
    await tourSample(desktop, async (name) => {
      // Only colours differ between the two appearances.
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        await page.waitForFunction(
          (scheme) => document.documentElement.style.colorScheme === scheme,
          colorScheme,
        );
        const found = await page.evaluate(
          findFaults,
          colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {},
        );
        faults.push(...found.map((fault) => `${name}, ${colorScheme}: ${fault}`));
      }
    });
    expect(faults).toEqual([]);
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  }, 400_000);
});
