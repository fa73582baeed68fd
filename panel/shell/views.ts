import type { ComponentType } from 'preact'
import type { Translate } from '../../src/core/language.ts'
import type { Card } from '../../src/core/records/schema.ts'
import type { IconName } from '../ui/icon.tsx'
import type { Params } from './navigation.ts'

/** DSH's settings dialog, the full-size view inside DSH, or our own page. */
export type Place = 'settings' | 'full' | 'page'

export const groupLabels = (t: Translate): Record<'character' | 'memory' | 'explore' | 'manage', string> => ({
  character: t('角色', 'Character'),
  memory: t('记录', 'Records'),
  explore: t('回顾', 'Look back'),
  manage: t('管理', 'Manage'),
})

export type Group = keyof ReturnType<typeof groupLabels>

/** A view is mounted afresh for each card and each `navigate`. */
export interface ViewProps {
  card: Card
  params: Params
  place: Place
}

interface Description {
  id: string
  /**
   * character: home 10, card 20, stickers 30. memory: memories 40, diary 50, library 60, desk 70, search 75.
   * explore: stars 80, book 90, calendar 100, entities 110. manage: learning 120, transfer 130, trash 140, settings 150.
   */
  group: Group
  order: number
  icon: IconName
  label: (t: Translate) => string
  /** Everywhere, by default. */
  places?: Place[]
  /** The view gets the whole area, edge to edge. Otherwise it stands in a padded flex column that scrolls. */
  fill?: boolean
}

type Loader<Props> = () => Promise<{ default: ComponentType<Props> }>

/** What `panel/views/<name>/view.ts` exports by default. A `cardless` view also shows when there is no card. */
export type View = Description &
  (
    | { cardless?: false; load: Loader<ViewProps> }
    | { cardless: true; load: Loader<Omit<ViewProps, 'card'> & { card: Card | undefined }> }
  )

const VIEWS = Object.values(import.meta.glob<View>('../views/*/view.ts', { eager: true, import: 'default' })).sort(
  (a, b) => a.order - b.order,
)

export const viewsAt = (place: Place): View[] => VIEWS.filter((view) => view.places?.includes(place) ?? true)
