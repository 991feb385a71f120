import { createRouter, createWebHashHistory } from 'vue-router';

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/', component: () => import('./overview/OverviewScreen.vue') },
    { path: '/data/import', component: () => import('./ingest/IngestWizard.vue') },
    { path: '/data/:view?', component: () => import('./data/DataScreen.vue'), props: true },
    { path: '/forecasts', component: () => import('./forecasts/ForecastsScreen.vue') },
    { path: '/forecasts/compare', component: () => import('./forecasts/compare/CompareWizard.vue') },
    { path: '/forecasts/record', component: () => import('./forecasts/compare/TrackRecord.vue') },
    { path: '/forecasts/export', component: () => import('./forecasts/export/ExportWizard.vue') },
    { path: '/index', component: () => import('./synthetic-index/IndexScreen.vue') },
    { path: '/topics', component: () => import('./topics/TopicsScreen.vue') },
    { path: '/topics/label/:topic?', component: () => import('./topics/LabelWizard.vue'), props: true },
    { path: '/labelling/:view?', component: () => import('./labelling/LabellingScreen.vue'), props: true },
    { path: '/interventions/compare', component: () => import('./interventions/LabelCompareWizard.vue') },
    {
      path: '/interventions/:view?',
      component: () => import('./interventions/InterventionsScreen.vue'),
      props: true,
    },
    { path: '/report', component: () => import('./report/ReportScreen.vue') },
    { path: '/:unknown(.*)*', redirect: '/' },
  ],
});

/** Loads one screen's code in each idle moment, so that a first visit does not wait for it. */
export async function loadScreensWhenIdle(): Promise<void> {
  for (const { components } of router.getRoutes()) {
    await new Promise((resolve) => requestIdleCallback(resolve));
    // The router replaces a loader with its screen on the first visit.
    if (typeof components?.default === 'function') await (components.default as () => Promise<unknown>)();
  }
}
