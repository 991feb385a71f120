import axe from 'axe-core';
import { afterAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';
import { tourSample } from './tour.ts';

/** Runs in the page: what axe-core finds, and whether the screen is wider than the window. */
async function findFaults({
  exclude,
  runOnly,
}: {
  exclude: string[];
  runOnly?: string[];
}): Promise<string[]> {
  // Buttons, tags and alerts draw their borders on top of their text, which would keep it from being measured.
  const bare = new CSSStyleSheet();
  bare.replaceSync('[class*="__border"], [class*="__state-border"], .n-base-wave { display: none }');
  document.adoptedStyleSheets.push(bare);
  const { violations, passes } = await (window as any).axe.run(
    { exclude },
    { runOnly, resultTypes: ['violations'], selectors: false },
  );
  document.adoptedStyleSheets.pop();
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
    const schemes: ('dark' | 'light')[] = ['dark', 'light'];
    await tourSample(desktop, async (name) => {
      // The rail is the same on every screen.
      const exclude = name === 'overview' ? [] : ['aside.rail'];
      // A change of colours redraws every chart, so each screen starts in those that the last one ended in.
      for (const colorScheme of schemes.reverse()) {
        await page.emulateMedia({ colorScheme });
        await page.waitForFunction(
          (scheme) => document.documentElement.style.colorScheme === scheme,
          colorScheme,
        );
        // Only colours differ between the two appearances.
        const runOnly = colorScheme === 'dark' ? ['color-contrast'] : undefined;
        const found = await page.evaluate(findFaults, { exclude, runOnly });
        faults.push(...found.map((fault) => `${name}, ${colorScheme}: ${fault}`));
      }
    });
    expect(faults).toEqual([]);
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  }, 400_000);
});
