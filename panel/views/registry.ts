import type { ComponentType } from 'preact'
import type { Card } from '../../src/core/records/schema.ts'
import { t } from '../data/index.ts'
import type { Place, ViewProps } from '../shell/navigation.ts'
import type { IconName } from '../ui/index.ts'

type CardlessProps = Omit<ViewProps, 'card'> & { card: Card | undefined }
type Loader<Props> = () => Promise<{ default: ComponentType<Props> }>

type Description = {
  icon: IconName
  label: [zh: string, en: string]
  /** Everywhere, by default. */
  places?: Place[]
  /** The view gets the whole area, edge to edge. Otherwise it stands in a padded flex column that scrolls. */
  fill?: boolean
  /** It shows what the model could recall, so one story at a time. */
  isShowcase?: boolean
  /** It is listed only for a card that has stories. */
  needsStories?: boolean
} & ({ cardless?: false; load: Loader<ViewProps> } | { cardless: true; load: Loader<CardlessProps> })

export const groupLabels = (): Record<Group, string> => ({
  character: t('角色', 'Character'),
  memory: t('记录', 'Records'),
  explore: t('回顾', 'Look back'),
  manage: t('管理', 'Manage'),
})

/** Every view, by group and in order. A `cardless` one also shows when there is no card. */
const VIEWS = {
  character: {
    home: {
      icon: 'home',
      label: ['首页', 'Home'],
      places: ['full', 'page'],
      fill: true,
      isShowcase: true,
      load: () => import('./home/home.tsx'),
    },
    card: { icon: 'card', label: ['人物卡', 'Card'], load: () => import('./card/card.tsx') },
    stories: {
      icon: 'book',
      label: ['故事', 'Stories'],
      needsStories: true,
      load: () => import('./stories/stories.tsx'),
    },
    stickers: { icon: 'sticker', label: ['表情包', 'Stickers'], load: () => import('./stickers/stickers.tsx') },
  },
  memory: {
    memories: { icon: 'memory', label: ['记忆', 'Memories'], load: () => import('./memories/memories.tsx') },
    diary: { icon: 'diary', label: ['日记', 'Diary'], load: () => import('./diary/diary.tsx') },
    library: { icon: 'library', label: ['资料库', 'Library'], load: () => import('./library/library.tsx') },
    desk: { icon: 'desk', label: ['书桌', 'Desk'], load: () => import('./desk/desk.tsx') },
    search: { icon: 'search', label: ['搜索', 'Search'], load: () => import('./search/search.tsx') },
  },
  explore: {
    stars: {
      icon: 'stars',
      label: ['星图', 'Star map'],
      fill: true,
      isShowcase: true,
      load: () => import('./stars/stars.tsx'),
    },
    book: { icon: 'book', label: ['记忆之书', 'Book'], load: () => import('./book/book.tsx') },
    calendar: { icon: 'calendar', label: ['日历', 'Calendar'], load: () => import('./calendar/calendar.tsx') },
    entities: { icon: 'people', label: ['人和事', 'People & things'], load: () => import('./entities/entities.tsx') },
  },
  manage: {
    learning: { icon: 'sparkle', label: ['学习', 'Learning'], load: () => import('./learning/learning.tsx') },
    transfer: {
      icon: 'archive',
      label: ['导入与备份', 'Import & backups'],
      cardless: true,
      load: () => import('./transfer/transfer.tsx'),
    },
    trash: { icon: 'trash', label: ['回收站', 'Trash'], cardless: true, load: () => import('./trash/trash.tsx') },
    settings: {
      icon: 'settings',
      label: ['参数', 'Settings'],
      cardless: true,
      load: () => import('./settings/settings.tsx'),
    },
    app: {
      icon: 'expand',
      label: ['应用与卸载', 'App & uninstall'],
      cardless: true,
      load: () => import('./app/app-view.tsx'),
    },
  },
} satisfies Record<string, Record<string, Description>>

export type Group = keyof typeof VIEWS
export type View = Description & { id: string; group: Group }

export const viewsAt = (place: Place): View[] =>
  Object.entries<Record<string, Description>>(VIEWS)
    .flatMap(([group, views]) => Object.entries(views).map(([id, view]) => ({ ...view, id, group: group as Group })))
    .filter((view) => view.places?.includes(place) ?? true)
