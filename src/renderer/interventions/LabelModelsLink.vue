<template>
  <p class="muted">
    For models that find interventions in the news,
    <RouterLink to="/interventions/compare">compare label models</RouterLink>.
  </p>
</template>
