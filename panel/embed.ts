// What the shim imports into DSH's page. Each island is a chunk of its own, which also brings its styles along.
import { type ComponentType, h, render } from 'preact'
import { language } from './data/language.ts'
import { releaseAll } from './data/release.ts'
import { useLoad } from './data/use-load.ts'
import type { Embed, Islands } from './dsh/types.ts'

const sidebar = () => import('./dsh/sidebar.tsx')
const stickers = () => import('./chat/sent-sticker.tsx')
const panels = () => import('./dsh/panels.tsx')

const LOADERS: { [Name in keyof Islands]: () => Promise<ComponentType<Islands[Name]>> } = {
  toggle: async () => (await import('./chat/toggle.tsx')).Toggle,
  greeting: async () => (await import('./chat/greeting.tsx')).Greeting,
  memoryTab: async () => (await import('./chat/memory-tab.tsx')).MemoryTab,
  stickerCall: async () => (await stickers()).StickerCall,
  stickerTail: async () => (await stickers()).StickerTail,
  settings: async () => (await panels()).SettingsPanel,
  main: async () => (await panels()).MainPanel,
  overlay: async () => (await sidebar()).Overlay,
  entry: async () => (await sidebar()).SidebarEntry,
  icon: async () => (await sidebar()).SidebarIcon,
}

function Island({ name, props }: { name: keyof Islands; props: object }): ReturnType<typeof h> | string {
  const { data, error } = useLoad(async () => ({ View: (await LOADERS[name]()) as ComponentType }), [name])
  // Keyed, since nothing that one conversation holds may show in the next.
  return data ? h(data.View, { ...props, key: Reflect.get(props, 'conversation') }) : error
}

export const draw: Embed['draw'] = (box, name, props) => render(h(Island, { name, props }), box)

export const clear: Embed['clear'] = (box) => render(null, box)

export const setLanguage: Embed['setLanguage'] = (next) => {
  language.value = next
}

export const release: Embed['release'] = releaseAll
