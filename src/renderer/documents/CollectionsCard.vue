<script setup lang="ts">
import { NButton } from 'naive-ui';
import { describeDay } from '../../domain/day.ts';
import { counted } from '../../domain/words.ts';
import { useCollectionStore } from '../stores/collection.ts';

const collection = useCollectionStore();
</script>

<template>
  <section
    v-for="{ id, name, documents, firstDay, lastDay } in collection.all"
    :key="id"
    class="card stack"
    :aria-label="name"
  >
    <p class="finding">
      The collection “<bdi>{{ name }}</bdi
      >” holds {{ counted(documents, 'document')
      }}<template v-if="firstDay !== null && lastDay !== null"
        >, from {{ describeDay(firstDay) }} to {{ describeDay(lastDay) }}</template
      >.
    </p>
    <div class="row" @click.capture="collection.chosen = name">
      <NButton type="primary" @click="$router.push('/topics')">See what they are about</NButton>
      <NButton @click="$router.push('/data/documents')">Search them</NButton>
      <NButton @click="$router.push('/labelling')">Label them</NButton>
    </div>
  </section>
</template>
