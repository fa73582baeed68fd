import type { View } from '../../shell/views.ts'

export default {
  id: 'stars',
  group: 'explore',
  order: 80,
  icon: 'stars',
  label: (t) => t('星图', 'Star map'),
  fill: true,
  load: () => import('./stars.tsx'),
} satisfies View
