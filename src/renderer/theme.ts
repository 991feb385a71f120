import { computed, ref, watch } from 'vue';

const LIGHT = {
  page: '#f4f6f8',
  surface: '#ffffff',
  border: '#dde2e8',
  text: '#1c2530',
  muted: '#566372',
  accent: '#0b6aa8',
  accentHover: '#085688',
  accentSoft: '#e3eff8',
  warning: '#a85400',
};

const DARK: typeof LIGHT = {
  page: '#14181d',
  surface: '#1c2229',
  border: '#323b46',
  text: '#e4e9ef',
  muted: '#9eabb9',
  accent: '#62b5ec',
  accentHover: '#8ccaf4',
  accentSoft: '#1d3446',
  warning: '#f0ab4d',
};

const STORAGE_KEY = 'appearance';
const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system until the user chooses. */
export const isDark = ref(prefersDark());

/** The colours in force. Style sheets have each as a variable: `accentSoft` is `var(--accent-soft)`. */
export const palette = computed(() => (isDark.value ? DARK : LIGHT));

function prefersDark(): boolean {
  const chosen = localStorage.getItem(STORAGE_KEY);
  return chosen ? chosen === 'dark' : systemDark.matches;
}

export function toggleDark(): void {
  isDark.value = !isDark.value;
  localStorage.setItem(STORAGE_KEY, isDark.value ? 'dark' : 'light');
}

systemDark.addEventListener('change', () => (isDark.value = prefersDark()));

watch(
  palette,
  (colours) => {
    const { style } = document.documentElement;
    style.colorScheme = isDark.value ? 'dark' : 'light';
    for (const [name, colour] of Object.entries(colours)) {
      style.setProperty(`--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`, colour);
    }
  },
  { immediate: true },
);
