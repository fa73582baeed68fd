import type { View } from '../../shell/views.ts'

export default {
  id: 'calendar',
  group: 'explore',
  order: 100,
  icon: 'calendar',
  label: (t) => t('日历', 'Calendar'),
  load: () => import('./calendar.tsx'),
} satisfies View
