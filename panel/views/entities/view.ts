import type { View } from '../../shell/views.ts'

export default {
  id: 'entities',
  group: 'explore',
  order: 110,
  icon: 'people',
  label: (t) => t('人和事', 'People & things'),
  load: () => import('./entities.tsx'),
} satisfies View
