import type { View } from '../../shell/views.ts'

export default {
  id: 'library',
  group: 'memory',
  order: 60,
  icon: 'library',
  label: (t) => t('资料库', 'Library'),
  load: () => import('./library.tsx'),
} satisfies View
