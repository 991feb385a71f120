/** Loads the code behind the screens that are opened most. */
export async function load(): Promise<void> {
  await Promise.all([
    import('./briefing.ts'),
    import('./series.ts'),
    import('./decisions.ts'),
    import('./forecast.ts'),
  ]);
}
