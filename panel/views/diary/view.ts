import type { View } from '../../shell/views.ts'

export default {
  id: 'diary',
  group: 'memory',
  order: 50,
  icon: 'diary',
  label: (t) => t('日记', 'Diary'),
  load: () => import('./diary.tsx'),
} satisfies View
