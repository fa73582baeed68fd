import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { resolve } from 'node:path'
import { build, type InlineConfig, mergeConfig } from 'vite'

const root = resolve(import.meta.dirname, '..')
const lib = resolve(root, 'lib')
const web = resolve(lib, 'web')

const common: InlineConfig = {
  root,
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  define: { 'process.env.NODE_ENV': '"production"' },
  build: { emptyOutDir: false, target: 'es2023', reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
}

/** Every dependency is bundled, so the installed plugin has none. */
const host: InlineConfig = {
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: lib,
    rolldownOptions: {
      input: { index: 'src/host/index.ts', thread: 'src/host/thread.ts' },
      output: { chunkFileNames: 'host/[name].js', comments: false },
    },
  },
}

/** DSH wants one classic script that holds a CommonJS body. */
const client: InlineConfig = {
  build: {
    outDir: lib,
    lib: { entry: 'panel/dsh/client.ts', formats: ['cjs'], fileName: () => 'client.js' },
    rolldownOptions: {
      external: ['react'],
      output: {
        postBanner:
          'window.__ModuleLoader__.load({id:"dsh-keepsake",factory:(require)=>{const module={exports:{}},exports=module.exports;',
        postFooter: 'return module.exports}});',
      },
    },
  },
}

/** The views, served under /keepsake/: `embed.js` for DSH's page, `page.js` for our own, the rest named by content. */
const panel: InlineConfig = {
  base: './',
  publicDir: 'public',
  worker: { format: 'es' },
  build: {
    outDir: web,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: Object.fromEntries(
        Object.entries({ embed: 'panel/embed.ts', page: 'panel/page/main.ts' }).filter(([, path]) => existsSync(path)),
      ),
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: '[name].js' },
    },
  },
}

const script = (entry: string, name: string): InlineConfig => ({
  build: { outDir: web, lib: { entry, name, formats: ['iife'], fileName: () => `${name}.js` } },
})

await rm(lib, { recursive: true, force: true })
const targets: [string, InlineConfig][] = [
  ['src/host/index.ts', host],
  ['panel/dsh/client.ts', client],
  ['panel/embed.ts', panel],
  ['panel/stars/graph-page.ts', script('panel/stars/graph-page.ts', 'graph')],
]
for (const [entry, target] of targets) if (existsSync(entry)) await build(mergeConfig(common, target))
