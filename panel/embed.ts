// What the shim imports into DSH's page. Each island is a chunk of its own, which also brings its styles along.
import { computed } from '@preact/signals'
import { type ComponentChild, type ComponentType, h, render } from 'preact'
import { followFirstWords } from './chat/first-words.ts'
import { withStorage } from './data/chosen-card.ts'
import { language, t } from './data/language.ts'
import { news } from './data/pulse.ts'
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

/** These have no room for a message, or would only repeat the toggle's. */
const SILENT: (keyof Islands)[] = ['greeting', 'stickerTail', 'overlay', 'entry', 'icon']

function Island({ name, props }: { name: keyof Islands; props: object }): ComponentChild {
  const { data, error } = useLoad(async () => ({ View: (await LOADERS[name]()) as ComponentType }), [name])
  // Keyed, since nothing that one conversation holds may show in the next.
  if (data) return h(data.View, { ...props, key: Reflect.get(props, 'conversation') })
  if (!error || SILENT.includes(name)) return ''
  return h(
    'small',
    { title: error },
    t('念念没能加载，请重启 DSH 后刷新', "Keepsake didn't load; restart DSH and reload"),
  )
}

/** Edits made while DSH was stopped must reach it before the character next speaks, panel or no panel. */
async function deliverWaiting(): Promise<void> {
  const flag = withStorage((storage) => storage.getItem('keepsake.waiting'))
  // A replica of format 1 comes with no flag.
  const mayWait = flag ? flag === 'true' : (await indexedDB.databases()).some(({ name }) => name === 'keepsake')
  if (mayWait) await (await import('./data/api.ts')).connect()
}

const isHostDown = computed(() => !!news.value && news.value.head === undefined)
isHostDown.subscribe((isDown) => isDown || deliverWaiting().catch(() => {}))

export const draw: Embed['draw'] = (box, name, props) => {
  followFirstWords()
  render(h(Island, { name, props }), box)
}

export const clear: Embed['clear'] = (box) => render(null, box)

export const setLanguage: Embed['setLanguage'] = (next) => {
  language.value = next
}

export const release: Embed['release'] = releaseAll
