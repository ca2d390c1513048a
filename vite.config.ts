import { defineConfig } from 'vite';

export default defineConfig({
  root: 'web',
  base: './',
  build: { outDir: '../dist/site', emptyOutDir: true, target: 'es2023', chunkSizeWarningLimit: 800 },
  worker: { format: 'es' },
});
