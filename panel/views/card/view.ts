import type { View } from '../../shell/views.ts'

export default {
  id: 'card',
  group: 'character',
  order: 20,
  icon: 'card',
  label: (t) => t('人物卡', 'Card'),
  load: () => import('./card.tsx'),
} satisfies View
