import { darkTheme, type GlobalThemeOverrides } from 'naive-ui';
import { computed } from 'vue';
import { isDark, palette } from '../theme.ts';

export const componentTheme = computed(() => (isDark.value ? darkTheme : null));

export const componentOverrides = computed((): GlobalThemeOverrides => {
  const { page, surface, border, text, muted, accent, accentHover, warning } = palette.value;
  return {
    common: {
      fontFamily: 'system-ui, sans-serif',
      borderRadius: '6px',
      primaryColor: accent,
      primaryColorHover: accentHover,
      primaryColorPressed: accentHover,
      primaryColorSuppl: accent,
      infoColor: accent,
      bodyColor: page,
      cardColor: surface,
      modalColor: surface,
      dividerColor: border,
      textColor1: text,
      textColor2: text,
      textColor3: muted,
      placeholderColor: muted,
    },
    Checkbox: { border: `1px solid ${muted}`, textColorDisabled: muted },
    Radio: { boxShadow: `inset 0 0 0 1px ${muted}` },
    Tag: { textColorWarning: warning },
    DataTable: { thFontWeight: '600' },
    Steps: { headerTextColorWait: muted, headerTextColorFinish: muted, indicatorTextColorWait: muted },
  };
});
