import { createPinia } from 'pinia';
import { createApp, nextTick } from 'vue';
import AppWindow from './frame/AppWindow.vue';
import { loadScreensWhenIdle, router } from './router.ts';
import { useProjectStore } from './stores/project.ts';
import './styles.css';

const app = createApp(AppWindow).use(createPinia()).use(router);
await Promise.all([useProjectStore().connect(), router.isReady()]);
app.mount('#app');
await nextTick();
document.documentElement.dataset.ready = 'true';
void loadScreensWhenIdle();
