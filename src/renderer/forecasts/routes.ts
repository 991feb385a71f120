import type { RouteRecordRaw } from 'vue-router';

export const forecastRoutes: RouteRecordRaw[] = [
  { path: '/forecasts', component: () => import('./ForecastsScreen.vue') },
  { path: '/forecasts/compare', component: () => import('./compare/CompareWizard.vue') },
  { path: '/forecasts/record', component: () => import('./compare/TrackRecord.vue') },
  { path: '/forecasts/export', component: () => import('./export/ExportWizard.vue') },
];
