import type { View } from '../../shell/views.ts'

export default {
  id: 'home',
  group: 'character',
  order: 10,
  icon: 'home',
  label: (t) => t('首页', 'Home'),
  places: ['full', 'page'],
  fill: true,
  load: () => import('./home.tsx'),
} satisfies View
