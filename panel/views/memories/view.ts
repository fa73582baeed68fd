import type { View } from '../../shell/views.ts'

export default {
  id: 'memories',
  group: 'memory',
  order: 40,
  icon: 'memory',
  label: (t) => t('记忆', 'Memories'),
  load: () => import('./memories.tsx'),
} satisfies View
