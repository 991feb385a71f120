import { onMounted, onUnmounted } from 'vue';

/** Hears keys wherever the focus is, except in a field, and leaves Enter to a focused button or link. */
export function useKeys(actionOf: (code: string, event: KeyboardEvent) => (() => unknown) | undefined): void {
  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (event.altKey || event.repeat || target.closest('input:not([type=checkbox]), textarea, .n-select'))
      return;
    if (event.key === 'Enter' && target.closest('button, a, summary')) return;
    // Latin letters go by what is printed on the key; digits and other scripts go by its position.
    const code = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit|Numpad)/, '');
    const action = actionOf(`${event.ctrlKey || event.metaKey ? 'CTRL+' : ''}${code.toUpperCase()}`, event);
    if (!action) return;
    event.preventDefault();
    action();
  }
  onMounted(() => window.addEventListener('keydown', onKey));
  onUnmounted(() => window.removeEventListener('keydown', onKey));
}
