<script setup lang="ts">
import type { ImportInspection } from '../../domain/ingest.ts';
import { formatNumber } from '../../domain/words.ts';

defineProps<{ rows: ImportInspection['rows'] }>();

const PARTS = [
  { key: 'read', sign: '', title: 'rows read' },
  { key: 'used', sign: '=', title: 'used' },
  { key: 'repeated', sign: '+', title: 'repeated' },
  { key: 'leftOut', sign: '+', title: 'left out' },
  { key: 'rejected', sign: '+', title: 'cannot be used' },
] as const;
</script>

<template>
  <section class="card row" aria-label="What becomes of each row">
    <template v-for="{ key, sign, title } in PARTS" :key>
      <span v-if="sign" class="muted">{{ sign }}</span>
      <p :class="{ muted: rows[key] === 0, rejected: key === 'rejected' && rows[key] > 0 }">
        <strong>{{ formatNumber(rows[key]) }}</strong> {{ title }}
      </p>
    </template>
    <slot />
  </section>
</template>

<style scoped>
.row {
  align-items: baseline;
  column-gap: 20px;
}

strong {
  font-size: 19px;
  font-weight: 600;
}

.rejected {
  color: var(--warning);
}
</style>
