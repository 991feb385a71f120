import { expect, onTestFinished, test } from 'vitest';
import { describeDesktop, launchDesktop } from './harness.ts';

describeDesktop('the manual', () => {
  test('opens with and without a project, and its links stay inside it', async () => {
    const desktop = await launchDesktop();
    onTestFinished(desktop.close);
    const { page } = desktop;
    const manual = page.getByRole('dialog', { name: 'Manual' });
    const article = manual.getByRole('article');
    const title = () => article.getByRole('heading', { level: 1 }).textContent();
    const choose = (name: string) => manual.getByRole('navigation').getByRole('link', { name }).click();
    await page.locator('html[data-ready=true]').waitFor({ state: 'attached' });

    await desktop.chooseMenu('manual');
    await article.getByRole('link', { name: 'For the epidemiologist' }).click();
    expect(await title()).toBe('For the epidemiologist');
    const widths = () => article.locator('img').evaluateAll((all: any) => all.map((img) => img.naturalWidth));
    await expect.poll(async () => Math.max(...(await widths()))).toBeGreaterThan(1000);
    await desktop.screenshot('manual-light');

    await choose('The situation report');
    await article.getByRole('link', { name: 'refreshing' }).click();
    expect(await title()).toBe("Next week's file");
    expect(await page.locator(':focus').textContent()).toBe('Refreshing results');
    await manual.getByRole('button', { name: 'Back' }).click();
    expect(await title()).toBe('The situation report');

    await choose('Dates, numbers and places');
    expect(await article.textContent()).toContain('<5, 12*');
    await choose('CALM');
    expect(await article.locator('span[title^="https:"]').count()).toBeGreaterThan(0);
    expect(await article.locator('a[href^="http"]').count()).toBe(0);
    await page.keyboard.press('Escape');
    await manual.waitFor({ state: 'detached' });

    await desktop.answerDialog(`${desktop.documents}/empty.epidesk`);
    await desktop.chooseMenu('new');
    await expect.poll(() => page.title()).toContain('empty');
    await desktop.idle();
    await page.getByRole('button', { name: 'Dark colours' }).click();
    await page.getByRole('button', { name: 'Manual', exact: true }).click();
    await choose('The command line');
    await desktop.screenshot('manual-dark');
    await manual.getByRole('button', { name: 'Close' }).click();
    await manual.waitFor({ state: 'detached' });
    expect(await page.locator(':focus').textContent()).toBe('Manual');
    expect([desktop.errors, desktop.requests]).toEqual([[], []]);
  });
});
