import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const icon = (size: number) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' });

export default defineConfig({
  root: 'web',
  base: './',
  // The single HTML file is made of the site's one script and its one worker, which it starts as a classic script.
  build: {
    outDir: '../dist/site',
    emptyOutDir: true,
    target: 'es2023',
    chunkSizeWarningLimit: 1000,
    assetsInlineLimit: 0,
    rolldownOptions: { output: { codeSplitting: false } },
  },
  worker: { format: 'iife' },
  plugins: [
    VitePWA({
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: 'Tessera',
        short_name: 'Tessera',
        description: 'Operating systems as state machines',
        theme_color: '#1d55d8',
        icons: [icon(192), icon(512)],
      },
      workbox: {
        globPatterns: ['index.html', 'embed.html', 'icon.svg', 'assets/*'],
        // Only a visitor who opens C downloads its engine, and has it offline from then on.
        globIgnores: ['assets/tessera_c_bg*'],
        runtimeCaching: [
          {
            urlPattern: /\/assets\/tessera_c_bg[^/]*\.zst$/,
            handler: 'CacheFirst',
            options: { cacheName: 'tessera-c', expiration: { maxEntries: 2 } },
          },
        ],
        maximumFileSizeToCacheInBytes: 32 << 20,
        ignoreURLParametersMatching: [/./],
        // Other pages under the same path, such as a course's notes, are not ours to answer.
        navigateFallback: null,
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
});
