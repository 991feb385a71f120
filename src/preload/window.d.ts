import type { Bridge } from './bridge.ts';

declare global {
  interface Window {
    epidesk: Bridge;
  }
}
