import { hash } from 'node:crypto'
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { brotliCompressSync, constants } from 'node:zlib'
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
      input: { index: 'src/host/index.ts', thread: 'src/host/thread.ts', meaning: 'src/host/meaning/thread.ts' },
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
  worker: { format: 'es', rolldownOptions: { output: { entryFileNames: 'assets/worker-[hash].js' } } },
  build: {
    outDir: web,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { embed: 'panel/embed.ts', page: 'panel/main.ts' },
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: '[name].js' },
    },
  },
}

const script = (entry: string, name: string): InlineConfig => ({
  build: { outDir: web, lib: { entry, name: 'keepsake', formats: ['iife'], fileName: () => `${name}.js` } },
})

/** Sorted, so that the service worker's bytes change only when a file does. */
function pageFiles(): { url: string; revision: string }[] {
  return readdirSync(web, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => resolve(entry.parentPath, entry.name))
    .map((path) => ({
      url: relative(web, path).replaceAll(sep, '/'),
      revision: hash('sha256', readFileSync(path)).slice(0, 16),
    }))
    .sort((a, b) => (a.url < b.url ? -1 : 1))
}

rmSync(lib, { recursive: true, force: true })
for (const target of [host, client, panel, script('panel/views/stars/graph-page.ts', 'graph')])
  await build(mergeConfig(common, target))
// The sentence model's runtime, at a fifth of its size.
const runtime = readFileSync(new URL(import.meta.resolve('onnxruntime-web/ort-wasm-simd-threaded.wasm')))
const params = { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 24 }
writeFileSync(resolve(lib, 'meaning.wasm.br'), brotliCompressSync(runtime, { params }))
// The saved star map carries its styles inside its script.
rmSync(resolve(web, 'dsh-keepsake.css'))
copyFileSync(resolve(root, 'icon.svg'), resolve(web, 'icon.svg'))
const serviceWorker = {
  ...script('worker/service-worker.ts', 'service-worker'),
  define: { PAGE_FILES: JSON.stringify(pageFiles()) },
}
await build(mergeConfig(common, serviceWorker))
