import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('covariates of the simulated sample', () => {
  let desktop: Desktop;
  beforeAll(async () => (desktop = await launchDesktop()));
  afterAll(() => desktop?.close());

  test('the comparison wizard says whether the index helped', async () => {
    const { page } = desktop;
    const press = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
    await press(/simulated outbreak/);
    await page.getByRole('link', { name: 'Forecasts', exact: true }).click();
    await press('Compare models');
    await page.getByRole('group', { name: /^Step 1/ }).waitFor();
    await page.getByText('Covariates and neighbours').click();
    await page.getByRole('checkbox', { name: 'The Synthetic Index' }).click();
    await desktop.screenshot('covariate-choice');
    await press('Next');
    await page.getByRole('checkbox', { name: /CALM/ }).first().waitFor();
    await press('Next');
    const spacing = page.getByRole('textbox', { name: /s apart/ });
    await spacing.fill(String(6 * Number(await spacing.inputValue())));
    await press('Next');
    const findings = page.getByRole('region', { name: 'Did the covariates help?' });
    await findings.waitFor();
    await findings.scrollIntoViewIfNeeded();
    await desktop.screenshot('covariate-findings');
    expect(await findings.innerText()).toMatch(/index.*Automatic/);
  });
});
