import type { View } from '../../shell/views.ts'

export default {
  id: 'search',
  group: 'memory',
  order: 75,
  icon: 'search',
  label: (t) => t('搜索', 'Search'),
  load: () => import('./search.tsx'),
} satisfies View
