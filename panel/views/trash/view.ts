import type { View } from '../../shell/views.ts'

export default {
  id: 'trash',
  group: 'manage',
  order: 140,
  icon: 'trash',
  label: (t) => t('回收站', 'Trash'),
  cardless: true,
  load: () => import('./trash.tsx'),
} satisfies View
